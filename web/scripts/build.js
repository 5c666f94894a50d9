import { rm } from 'node:fs/promises';
import { DIST, bundle } from './bundle.js';

await rm(DIST, { recursive: true, force: true });
await bundle(DIST);
console.log(`Built ${DIST}`);
