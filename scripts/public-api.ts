// Finds what the entry points export, with its doc comments, in the declaration files that tsc writes.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseSync, Visitor } from 'rolldown/utils';
import { ENTRY_POINTS } from './entry-points.ts';

/** A top-level declaration. Overloads make one. */
export interface Declaration {
  readonly name: string;
  readonly isType: boolean;
  /** False for a helper that only its own file uses. */
  readonly shared: boolean;
  /** The doc comment, as Markdown. */
  readonly doc: string;
  code: string;
  /** The library's own types that the code names. */
  mentions(): Declaration[];
}

type Lookup = () => Declaration | undefined;

interface Module {
  readonly scope: Map<string, Lookup>;
  readonly exports: Map<string, Lookup>;
}

type Program = ReturnType<typeof parseSync>['program'];
type Statement = Program['body'][number];

function typeNamesIn(program: Program, statement: Statement): string[] {
  const names: string[] = [];
  new Visitor({
    TSTypeReference({ typeName }) {
      if (typeName.type === 'Identifier') names.push(typeName.name);
    },
    TSInterfaceHeritage({ expression }) {
      if (expression.type === 'Identifier') names.push(expression.name);
    },
  }).visit({ ...program, body: [statement] });
  return names;
}

function nameOf(node: Statement): string | undefined {
  const id = node.type === 'VariableDeclaration' ? node.declarations[0].id : 'id' in node ? node.id : undefined;
  return id?.type === 'Identifier' ? id.name : undefined;
}

function readModule(file: string, load: (file: string) => Module): Module {
  const text = readFileSync(file, 'utf8');
  const { program, comments } = parseSync(file, text);
  const scope = new Map<string, Lookup>();
  const exports = new Map<string, Lookup>();
  const exportsOf = (source: string) =>
    source.startsWith('.') ? load(join(dirname(file), source.replace(/\.ts$/, '.d.ts'))).exports : undefined;
  const written = ({ start, end }: { start: number; end: number }) => text.slice(start, end);

  for (const statement of program.body) {
    const exported = statement.type === 'ExportNamedDeclaration';
    const node = (exported && statement.declaration) || statement;
    const name = nameOf(node);
    if (statement.type === 'ImportDeclaration') {
      for (const specifier of statement.specifiers.filter((each) => each.type === 'ImportSpecifier'))
        scope.set(specifier.local.name, () => exportsOf(statement.source.value)?.get(written(specifier.imported))?.());
    } else if (statement.type === 'ExportAllDeclaration') {
      for (const entry of exportsOf(statement.source.value) ?? []) exports.set(...entry);
    } else if (name) {
      const code = written(node).replace(/^declare /, '');
      const overloaded = scope.get(name)?.();
      if (overloaded) overloaded.code += `\n${code}`;
      const comment = comments.find(({ end }) => end <= statement.start && !text.slice(end, statement.start).trim());
      const declaration: Declaration = overloaded ?? {
        name,
        isType: /^(type|interface) /.test(code),
        shared: exported,
        doc: (comment?.value ?? '').replace(/^ *\* ?/gm, '').trim(),
        code,
        mentions: () => typeNamesIn(program, node).flatMap((each) => scope.get(each)?.() ?? []),
      };
      scope.set(name, () => declaration);
      if (exported) exports.set(name, () => declaration);
    } else if (exported) {
      const { source, specifiers } = statement;
      for (const { local, exported: alias } of specifiers)
        exports.set(written(alias), () => (source ? exportsOf(source.value) : scope)?.get(written(local))?.());
    }
  }
  return { scope, exports };
}

/** For each entry point's specifier, its exports by their public names. */
export function readPublicApi(folder: string): Map<string, Map<string, Declaration>> {
  const modules = new Map<string, Module>();
  const load = (file: string): Module => {
    const module = modules.get(file) ?? readModule(file, load);
    modules.set(file, module);
    return module;
  };
  return new Map(
    ENTRY_POINTS.map(({ specifier, source }) => {
      const exports = [...load(join(folder, `${source}.d.ts`)).exports].map(([name, lookup]) => {
        const declaration = lookup();
        if (!declaration) throw new Error(`${specifier} exports ${name}, which the library does not declare`);
        return [name, declaration] as const;
      });
      return [specifier, new Map(exports)];
    }),
  );
}
