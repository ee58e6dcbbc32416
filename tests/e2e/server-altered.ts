// The example server, with its first match altered in the way that ALTERATION names.
import { serve } from '../../examples/server/server/serve.ts';
import { readSettings } from '../../examples/server/server/settings.ts';
import { MATCH_TICKS } from '../../examples/server/shared/rules.ts';

const ALTERATIONS = {
  'throwing subscriber': (match) =>
    match.world.frames$.subscribe(({ tick }) => {
      if (tick % 10 === 0) throw new Error(`a fault at tick ${tick}`);
    }),
  'first room fails': (match) => {
    match.swing = () => {
      match.step = () => {
        throw new Error('a fault in the rules');
      };
    };
  },
  // A real match takes minutes to fill the system's buffers. This sends the third client 256 kB more in each tick.
  'torrent for the third': (match, room) => {
    const filler = new Uint8Array(1 << 18);
    match.world.frames$.subscribe(() => room.clients[2]?.ref.send(filler));
  },
  'nearly over': (match) => {
    while (match.world.frame.tick < MATCH_TICKS - 90) match.step();
  },
};

const rooms = await serve(readSettings(process.env));
rooms.once('create', (room) => ALTERATIONS[process.env.ALTERATION](room.match, room));
