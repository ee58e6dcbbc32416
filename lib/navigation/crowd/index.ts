export { avoid } from './avoid.ts';
export type { Agent, AvoidanceSettings, AvoidOptions } from './types.ts';
