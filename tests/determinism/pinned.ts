/** What `digest` gives on every engine. Change it only with a change that is meant to alter a result. */
export const PINNED = '';
