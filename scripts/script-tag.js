// The members of `rxSpatial`, the global that dist/rx-spatial.min.js defines.
export * as rxjs from 'rxjs';
export * as draw from '../dist/lib/draw/index.js';
export * as tiled from '../dist/lib/tiled/index.js';
export * as threeD from '../dist/streams/3d.js';
export * from '../dist/streams/index.js';
