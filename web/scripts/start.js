import { DIST, bundle, serve } from './bundle.js';

await bundle(DIST);
const { url } = await serve(DIST, process.env.PORT ? Number(process.env.PORT) : undefined);
console.log(`The playground is at ${url} (Ctrl+C stops it)`);
