import { convert } from './convert.js';

self.onmessage = ({ data }) => self.postMessage(convert(data));
