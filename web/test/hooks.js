import { closePage, startSite, stopSite } from './browser.js';

export const mochaHooks = {
  beforeAll: startSite,
  afterEach() {
    // Fails the one test. A hook that throws would end the run.
    return closePage().catch((error) => this.test.error(error));
  },
  afterAll: stopSite,
};
