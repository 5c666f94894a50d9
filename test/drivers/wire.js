'use strict';

// As much of MongoDB's wire protocol as it takes to read and send commands without changing a byte.

const { once } = require('node:events');
const net = require('node:net');
const { decode, encode, get, make, scalar } = require('../support/raw-bson');

const LOOPBACK = '127.0.0.1';
const OP_REPLY = 1;
const OP_QUERY = 2004;
const OP_MSG = 2013;
const HEADER = 16;
const REPLY_HEADER = HEADER + 20;
const CHECKSUM_PRESENT = 1;
const MORE_TO_COME = 2;

/** Calls `listener` with each whole message that arrives on a socket. */
function onMessages(socket, listener) {
  let buffer = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    buffer = Buffer.concat([buffer, chunk]);
    while (buffer.length >= HEADER && buffer.length >= buffer.readInt32LE(0)) {
      const message = buffer.subarray(0, buffer.readInt32LE(0));
      buffer = buffer.subarray(message.length);
      listener(message);
    }
  });
}

const documentAt = (bytes, at) => bytes.subarray(at, at + bytes.readInt32LE(at));

/** The body of an OP_MSG, with each document sequence as an array field. */
function readSections(message, end) {
  let body;
  const sequences = [];
  for (let at = HEADER + 4; at < end;) {
    const section = documentAt(message, at + 1);
    if (message[at] === 0) {
      body = decode(section);
    } else {
      const nameEnd = section.indexOf(0, 4);
      const documents = [];
      for (let next = nameEnd + 1; next < section.length; next += section.readInt32LE(next)) {
        documents.push(decode(documentAt(section, next)));
      }
      sequences.push([section.toString('utf8', 4, nameEnd), make.array(documents)]);
    }
    at += 1 + section.length;
  }
  return make.document([...body.entries, ...sequences]);
}

/** `{ id, responseTo, moreToCome, body }`. Drivers still use the older OP_QUERY to shake hands. */
function readMessage(message) {
  const ids = { id: message.readInt32LE(4), responseTo: message.readInt32LE(8) };
  const opCode = message.readInt32LE(12);
  if (opCode === OP_QUERY) {
    const query = message.indexOf(0, HEADER + 4) + 9;
    return { ...ids, legacy: true, body: decode(documentAt(message, query)) };
  }
  if (opCode === OP_REPLY)
    return { ...ids, legacy: true, body: decode(documentAt(message, REPLY_HEADER)) };
  if (opCode !== OP_MSG) return { ...ids, legacy: true, body: make.document([]) };
  const flags = message.readUInt32LE(HEADER);
  const body = readSections(message, message.length - (flags & CHECKSUM_PRESENT ? 4 : 0));
  return { ...ids, moreToCome: Boolean(flags & MORE_TO_COME), body };
}

function writeMessage({ id = 0, responseTo = 0, moreToCome = false, body }) {
  const document = encode(body);
  const head = Buffer.alloc(HEADER + 5);
  [head.length + document.length, id, responseTo, OP_MSG, moreToCome ? MORE_TO_COME : 0].forEach(
    (word, index) => head.writeInt32LE(word, index * 4),
  );
  return Buffer.concat([head, document]);
}

/** A reply from the server, in either format, with another body. */
function withBody(reply, body) {
  const head = reply.subarray(0, reply.readInt32LE(12) === OP_REPLY ? REPLY_HEADER : HEADER + 5);
  const message = Buffer.concat([head, encode(body)]);
  message.writeInt32LE(message.length);
  return message;
}

/** A connection to a port on loopback. `send` resolves to any reply; `command` rejects an error. */
async function connect(port) {
  const socket = net.connect({ port, host: LOOPBACK, noDelay: true });
  await once(socket, 'connect');
  const waiting = [];
  onMessages(socket, (message) => waiting.shift().resolve(readMessage(message).body));
  socket.on('error', () => socket.destroy());
  socket.on('close', () => {
    for (const { reject } of waiting.splice(0))
      reject(new Error('The server closed the connection'));
  });

  const send = (body) =>
    new Promise((resolve, reject) => {
      if (socket.destroyed) return reject(new Error('The connection is closed'));
      waiting.push({ resolve, reject });
      socket.write(writeMessage({ body }));
    });

  async function command(body) {
    const reply = await send(body);
    if (!scalar(get(reply, 'ok'))) throw new Error(scalar(get(reply, 'errmsg')));
    return reply;
  }

  return { send, command, close: () => socket.destroy() };
}

module.exports = { LOOPBACK, connect, onMessages, readMessage, withBody, writeMessage };
