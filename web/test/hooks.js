import { closePage, startSite, stopSite } from './browser.js';

export const mochaHooks = { beforeAll: startSite, afterEach: closePage, afterAll: stopSite };
