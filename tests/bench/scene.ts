// Runs one scene for main.ts, and sends back its result.
const [href, wanted] = process.argv.slice(2);
const { scenes } = await import(href);
process.send(await scenes.find(({ name }) => name === wanted).run(), () => process.exit());
