/** What `digest` gives for each game on every engine. Change one only with a change that is meant to alter a result. */
export const PINNED = {
  main: '52618 events, a4aa95d179bc107d',
  hitboxes: '2611 events, 98eb6b75d35bb0fb',
};
