// Writes the API reference as Markdown.
import type { Declaration } from './public-api.ts';

type Export = readonly [string, Declaration];

/** A declaration's code, then that of the helper types which have no entry of their own. */
function codeOf(declaration: Declaration): string {
  const parts = new Set([declaration]);
  for (const part of parts) for (const mentioned of part.mentions()) if (!mentioned.shared) parts.add(mentioned);
  return [...parts].map(({ code }) => code).join('\n');
}

function entryOf(anchor: string, [name, declaration]: Export): string {
  const [summary, ...examples] = declaration.doc.split(/^@example\b/m).map((part) => part.trim());
  const code = `\`\`\`ts\n${codeOf(declaration)}\n\`\`\``;
  return [`### <a id="${anchor}"></a>${name}`, summary, code, ...examples.flatMap((each) => ['Example:', each])].join(
    '\n\n',
  );
}

function valuesThenTypes([a, { isType: aIsType }]: Export, [b, { isType: bIsType }]: Export): number {
  return Number(aIsType) - Number(bIsType) || a.localeCompare(b, 'en');
}

/** What several entry points export is described under the first, and linked from the others. */
export function apiReference(api: Map<string, Map<string, Declaration>>): string {
  const anchors = new Map<Declaration, string>();
  const blocks = [
    '# API reference',
    "`npm run build` writes this page from the doc comments. In the types, D is the type of an entity's `data`, N the " +
      'dimension, and E what a type guard proves of an entity.',
  ];
  for (const [specifier, exports] of api) {
    const sorted = [...exports].sort(valuesThenTypes);
    const entries = sorted.flatMap(([name, declaration]) => {
      if (anchors.has(declaration)) return [];
      const anchor = `${specifier.replace('/', '-')}-${declaration.isType ? 'type-' : ''}${name}`.toLowerCase();
      anchors.set(declaration, anchor);
      return entryOf(anchor, [name, declaration]);
    });
    const index = sorted.map(([name, declaration]) => `[${name}](#${anchors.get(declaration)})`);
    blocks.push(`## ${specifier}`, index.join(', '), ...entries);
  }
  return `${blocks.join('\n\n')}\n`;
}
