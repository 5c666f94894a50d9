'use strict';

const { spawn } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const net = require('node:net');
const os = require('node:os');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { get, scalar, tree } = require('../support/raw-bson');
const { exec, requireProgram } = require('./support');
const { LOOPBACK, connect } = require('./wire');

const START_LIMIT = 120_000;

const mongodProgram = () => process.env.BSON_TRANSPILERS_MONGOD || requireProgram('mongod');

async function mongodVersion() {
  const { stdout } = await exec(mongodProgram(), ['--version'], { check: true });
  return /version v(\S+)/.exec(stdout)[1];
}

async function freePort() {
  const server = net.createServer().listen(0, LOOPBACK);
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Creating collections is most of the server's work here, and far quicker without a disk. */
function dataParent() {
  const memory = '/dev/shm';
  if (!fs.existsSync(memory)) return os.tmpdir();
  const { bavail, bsize } = fs.statfsSync(memory);
  return bavail * bsize > 2 ** 31 ? memory : os.tmpdir();
}

/** Starts a one-member replica set on loopback, and resolves to `{ port, admin, stop }`. */
async function startMongod() {
  const program = mongodProgram();
  const port = await freePort();
  const directory = fs.mkdtempSync(path.join(dataParent(), 'bson-transpilers-mongod-'));
  const settings = {
    bind_ip: LOOPBACK,
    port,
    dbpath: directory,
    replSet: 'proof',
    oplogSize: 50,
    wiredTigerCacheSizeGB: 0.25,
    networkMessageCompressors: 'disabled',
    setParameter: 'diagnosticDataCollectionEnabled=false',
  };
  const args = Object.entries(settings).map(([name, value]) => `--${name}=${value}`);
  const child = spawn(program, [...args, '--nounixsocket', '--quiet'], { stdio: 'pipe' });
  let log = '';
  let ended = false;
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => (log = (log + chunk).slice(-4000)));
  }
  child.on('error', (error) => ([ended, log] = [true, error.message]));
  child.on('exit', () => (ended = true));

  // The data is thrown away, so nothing is gained by a clean shutdown.
  function stop() {
    process.off('exit', stop);
    child.kill('SIGKILL');
    fs.rmSync(directory, { recursive: true, force: true, maxRetries: 5 });
  }
  process.on('exit', stop);

  async function waitFor(attempt) {
    for (const deadline = Date.now() + START_LIMIT; !ended && Date.now() < deadline;) {
      const result = await attempt();
      if (result) return result;
      await sleep(100);
    }
    stop();
    throw new Error(`mongod did not start\n${log}`);
  }

  // Until the server says that it listens, the port might have gone to someone else.
  let listening = false;
  child.stdout.on('data', (chunk) => (listening ||= chunk.includes('Waiting for connections')));
  await waitFor(() => listening);
  const admin = await connect(port);
  const run = (command) => admin.command(tree({ ...command, $db: 'admin' }));
  await run({
    replSetInitiate: { _id: 'proof', members: [{ _id: 0, host: `${LOOPBACK}:${port}` }] },
  });
  await waitFor(async () => scalar(get(await run({ hello: 1 }), 'isWritablePrimary')));
  // The implicit default, a majority, makes every write wait for the journal.
  await run({ setDefaultRWConcern: 1, defaultWriteConcern: { w: 1 } });
  return { port, admin, stop };
}

module.exports = { mongodVersion, startMongod };
