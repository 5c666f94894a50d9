/** @import { Job, Outcome } from './convert.js' */

import workerScript from 'build:worker';

/** A worker is slow to start, so one that is busy with an outdated job gets this long to finish. */
const PATIENCE_MS = 1000;
/** The most that is converted on the page's own thread, which it holds for under a second. */
const MAX_LENGTH_WITHOUT_WORKER = 50_000;

/** @type {string | undefined} */
let workerUrl;
let workersForbidden = false;

/**
 * @param {string} message
 * @returns {Outcome}
 */
export const failure = (message) => ({ problems: [{ severity: 'error', message }] });

/** Converts in a worker, and reports the outcome of the latest job only. */
export class Converter {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Job | undefined} The job whose outcome is wanted. */
  #wanted;
  /** @type {Job | undefined} The job that the worker has. */
  #running;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #patience;
  #report;

  /** @param {(outcome: Outcome) => void} report */
  constructor(report) {
    this.#report = report;
  }

  /** @param {Job} job */
  run(job) {
    this.#wanted = job;
    if (!this.#running) return this.#start();
    this.#patience ??= setTimeout(() => {
      this.#endWorker();
      this.#start();
    }, PATIENCE_MS);
  }

  /** Drops the outcome of the job in progress. */
  cancel() {
    this.#wanted = undefined;
  }

  /** Frees the worker. A later job starts another. */
  stop() {
    this.cancel();
    this.#endWorker();
  }

  #start() {
    const job = this.#wanted;
    if (!job) return;
    this.#running = job;
    if (!workersForbidden) this.#worker ??= this.#newWorker();
    if (this.#worker) this.#worker.postMessage(job);
    else convertOnThisThread(job).then((outcome) => job === this.#running && this.#finish(outcome));
  }

  /** @param {Outcome} outcome */
  #finish(outcome) {
    const isWanted = this.#running === this.#wanted;
    this.#becomeIdle();
    if (isWanted) this.#report(outcome);
    else this.#start();
  }

  #newWorker() {
    // The script travels inside this module, so no bundler can lose it and nothing is fetched.
    workerUrl ??= URL.createObjectURL(new Blob([workerScript], { type: 'text/javascript' }));
    try {
      const worker = new Worker(workerUrl);
      worker.onmessage = ({ data }) => this.#finish(data);
      worker.onerror = ({ message }) => {
        if (message) return this.#finish(failure(`The conversion stopped: ${message}`));
        // A policy's refusal comes as an error with no message.
        workersForbidden = true;
        this.#endWorker();
        this.#start();
      };
      return worker;
    } catch {
      workersForbidden = true;
      return undefined;
    }
  }

  #endWorker() {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#becomeIdle();
  }

  #becomeIdle() {
    clearTimeout(this.#patience);
    this.#patience = this.#running = undefined;
  }
}

/**
 * For a page whose Content-Security-Policy forbids the worker.
 * @param {Job} job
 */
async function convertOnThisThread(job) {
  const remedy = "this page's Content-Security-Policy must allow worker-src blob:";
  if (job.source.length > MAX_LENGTH_WITHOUT_WORKER)
    return failure(`To convert a source this large, ${remedy}`);
  try {
    const { convert } = await import('./convert.js');
    return convert(job);
  } catch {
    return failure(`The converter could not start: ${remedy}`);
  }
}
