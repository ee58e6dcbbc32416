export { computeFlowField } from './compute.ts';
export type { Cell, CostZone, FlowField, FlowFieldOptions, Goal, Grid, GridGeometry } from './types.ts';
