'use strict';

const { spawn } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');

const ROOT = path.resolve(__dirname, '..', '..');

/** Half an hour off any whole-hour zone, so that a date built in local time cannot pass for UTC. */
const TIME_ZONE = 'America/St_Johns';

/** A toolchain or driver is missing. `unreachable` marks a driver whose registry cannot be reached. */
class NotRun extends Error {
  constructor(reason, { unreachable = false } = {}) {
    super(reason);
    this.name = 'NotRun';
    this.unreachable = unreachable;
  }
}

/** The ignored folder that keeps a language's driver between runs. */
function cacheDir(id) {
  const directory = path.join(ROOT, '.cache', 'drivers', id);
  fs.mkdirSync(directory, { recursive: true });
  return directory;
}

/** Calls `use(directory)` with a fresh folder, and removes the folder afterwards. */
async function withScratchDir(name, use) {
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), `bson-transpilers-${name}-`));
  try {
    return await use(directory);
  } finally {
    if (process.env.BSON_TRANSPILERS_KEEP === '1') console.error(`Kept ${directory}`);
    else fs.rmSync(directory, { recursive: true, force: true });
  }
}

/** Writes `{ 'relative/path': text }` under a folder. */
function writeFiles(directory, files) {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(directory, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
  }
}

/** The full path of a program on PATH, or undefined. */
function which(program) {
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .map((directory) => path.join(directory, program))
    .find((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile());
}

/** The full path of a program on PATH; without it, the language is not run. */
function requireProgram(program) {
  const file = which(program);
  if (!file) throw new NotRun(`${program} is not on PATH`);
  return file;
}

/**
 * Runs a program without a shell, outside UTC, and resolves to `{ status, stdout, stderr, timedOut }`.
 * `env` adds to the environment. With `check`, a status other than 0 rejects, with the output.
 */
function exec(command, args = [], { cwd, env, input, timeout = 600_000, check = false } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, {
      cwd,
      env: { ...process.env, TZ: TIME_ZONE, ...env },
    });
    const stdout = [];
    const stderr = [];
    let timedOut = false;
    const timer = setTimeout(() => {
      timedOut = true;
      child.kill('SIGKILL');
      // A grandchild may still hold the pipes open.
      child.stdout.destroy();
      child.stderr.destroy();
    }, timeout);
    child.stdout.on('data', (chunk) => stdout.push(chunk));
    child.stderr.on('data', (chunk) => stderr.push(chunk));
    // A program may exit without reading its input; its status tells the rest.
    child.stdin.on('error', () => {});
    child.stdin.end(input);
    child.on('error', (error) => {
      clearTimeout(timer);
      reject(error.code === 'ENOENT' ? new NotRun(`${command} is not on PATH`) : error);
    });
    child.on('close', (status) => {
      clearTimeout(timer);
      const result = {
        status,
        stdout: Buffer.concat(stdout).toString(),
        stderr: Buffer.concat(stderr).toString(),
        timedOut,
      };
      if (!check || status === 0) return resolve(result);
      const ending = timedOut ? 'timed out' : `exited with ${status}`;
      const output = (result.stdout + result.stderr).slice(-4000);
      reject(new Error(`${path.basename(command)} ${ending}\n${output}`));
    });
  });
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return error.code === 'EPERM';
  }
}

function readIfPresent(file) {
  try {
    return fs.readFileSync(file, 'utf8');
  } catch (error) {
    if (error.code === 'ENOENT') return undefined;
    throw error;
  }
}

/** Runs `work` while no other process holds the lock file. A dead holder's lock is taken over. */
async function withLock(file, work) {
  for (;;) {
    try {
      fs.writeFileSync(file, String(process.pid), { flag: 'wx' });
      break;
    } catch (error) {
      if (error.code !== 'EEXIST') throw error;
      const holder = Number(readIfPresent(file));
      if (holder && !isRunning(holder)) fs.rmSync(file, { force: true });
      else await sleep(200);
    }
  }
  try {
    return await work();
  } finally {
    fs.rmSync(file, { force: true });
  }
}

/**
 * Calls `install(directory)` unless it has already succeeded there with this `stamp` (a pinned
 * version, say), and resolves to the directory. Safe when several processes ask at once.
 */
async function installOnce(id, stamp, install) {
  const directory = cacheDir(id);
  const stampFile = path.join(directory, '.installed');
  if (readIfPresent(stampFile) === stamp) return directory;
  await withLock(path.join(directory, '.lock'), async () => {
    if (readIfPresent(stampFile) === stamp) return;
    await install(directory);
    fs.writeFileSync(stampFile, stamp);
  });
  return directory;
}

module.exports = {
  NotRun,
  ROOT,
  TIME_ZONE,
  cacheDir,
  exec,
  installOnce,
  requireProgram,
  which,
  withLock,
  withScratchDir,
  writeFiles,
};
