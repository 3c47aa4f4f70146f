export { hashesOfOpenings, sealOn } from './reading.ts';
