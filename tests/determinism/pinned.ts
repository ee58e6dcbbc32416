/** What `digest` gives on every engine. Change it only with a change that is meant to alter a result. */
export const PINNED = '52614 events, b70c3c1e1c9a4c5c';
