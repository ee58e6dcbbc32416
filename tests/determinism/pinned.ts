/** What `digest` gives on every engine. Change it only with a change that is meant to alter a result. */
export const PINNED = '52618 events, a4aa95d179bc107d';
