/** What `digest` gives for each game on every engine. Change one only with a change that is meant to alter a result. */
export const PINNED = {
  main: '49691 events, 3dcef838d20f7142',
  swarm: '3384 events, b81e6db92cc4cc6b',
  tiled: '10 events, 5ccecbe1c50ab187',
  crowds: '450 events, d7852cce1054b689',
  hitboxes: '2611 events, 98eb6b75d35bb0fb',
  meshes: '352 events, eabfc1d8d7eb46c9',
  characters: '600 events, a1ce438e9876bf52',
  rollbacks: '3314 events, cd6f9efc5d2e6b28',
  paths: '234 events, fdc363ce96fb31d0',
};
