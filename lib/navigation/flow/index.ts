export type {
  Cell,
  CostZone,
  FlowField,
  FlowFieldOptions,
  Goal,
  Grid,
  GridGeometry,
} from '../../core/types/flow-fields.ts';
export { computeFlowField } from './compute.ts';
