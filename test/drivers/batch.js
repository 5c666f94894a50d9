'use strict';

// Runs many jobs in one process of another language. The host (see hosts/) reads the jobs as a JSON
// array from the file named by its last argument. It prints a line that starts with MARK once it is
// ready, and then one for each job in order, holding the job's result in JSON. Anything else that it
// prints belongs to the job at hand.

const { spawn } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const readline = require('node:readline');
const { TIME_ZONE, withScratchDir } = require('./support');

const MARK = '\u001eresult ';
const START_LIMIT = 600_000;
const JOB_LIMIT = 30_000;

const hostFile = (name) => path.join(__dirname, 'hosts', name);

/** One life of the host. Resolves to the results that it gave and, if it ended early, to why. */
function launch({ command, args, env }, directory, jobs) {
  const file = path.join(directory, 'jobs.json');
  fs.writeFileSync(file, JSON.stringify(jobs));
  const child = spawn(command, [...args, file], {
    cwd: directory,
    env: { ...process.env, TZ: TIME_ZONE, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const results = [];
  let ready = false;
  let output = '';
  let stderr = '';
  let timedOut = false;
  let timer;
  const allow = (limit) => {
    clearTimeout(timer);
    timer = setTimeout(() => (timedOut = child.kill('SIGKILL')), limit);
  };
  allow(START_LIMIT);
  child.stderr.setEncoding('utf8').on('data', (text) => (stderr += text));
  readline.createInterface({ input: child.stdout }).on('line', (line) => {
    const at = line.indexOf(MARK);
    output += at < 0 ? `${line}\n` : line.slice(0, at);
    if (at < 0) return;
    if (ready) {
      const result = JSON.parse(line.slice(at + MARK.length));
      results.push('hex' in result || 'error' in result ? result : { output });
    }
    [ready, output, stderr] = [true, '', ''];
    allow(JOB_LIMIT);
  });
  return new Promise((resolve, reject) => {
    child.on('error', (error) => {
      clearTimeout(timer);
      reject(error);
    });
    child.on('close', (status, signal) => {
      clearTimeout(timer);
      const ending = timedOut ? 'Ran out of time' : `Ended with ${signal ?? `status ${status}`}`;
      resolve({ ready, results, reason: `${ending}\n${(stderr + output).slice(0, 2000)}`.trim() });
    });
  });
}

async function runAll(host, directory, jobs) {
  const results = [];
  while (results.length < jobs.length) {
    const rest = jobs.slice(results.length);
    const life = await launch(host, directory, rest);
    if (life.ready) {
      results.push(...life.results);
      if (results.length < jobs.length && !life.results.at(-1)?.restart) {
        results.push({ error: life.reason });
      }
    } else if (!(await launch(host, directory, [])).ready) {
      throw new Error(`${path.basename(host.command)} does not start: ${life.reason}`);
    } else if (rest.length === 1) {
      results.push({ error: life.reason });
    } else {
      // One of the jobs brought the compiler down, and only halving tells which.
      results.push(...(await runAll(host, directory, rest.slice(0, rest.length >> 1))));
    }
  }
  return results;
}

/**
 * One result for each job, from `host`: `{ command, args, env, prepare(directory) }`. A job that ends
 * or hangs the host gets an error, and the others go on in a new process.
 */
async function runBatch(host, jobs) {
  if (jobs.length === 0) return [];
  return withScratchDir('batch', async (directory) => {
    host.prepare?.(directory);
    const results = await runAll(host, directory, jobs);
    return results.map((result) => (result.restart ? { error: result.error } : result));
  });
}

/** Splits pasted code into the lines that match `pattern`, which must go first in a file, and the rest. */
function hoistImports(code, pattern) {
  return { hoisted: (code.match(pattern) ?? []).join('\n'), body: code.replace(pattern, '') };
}

module.exports = { MARK, hoistImports, hostFile, runBatch };
