export { contacts, createWorld } from 'rx-spatial';
