// What a user can call, read from the built package's exports and type declarations.
import { readdirSync, readFileSync } from 'node:fs';

const root = new URL('../../', import.meta.url);
const types = new URL('dist/esm/types/', root);
const declarations = readdirSync(types, { recursive: true })
  .filter((file) => file.endsWith('.d.ts'))
  .map((file) => readFileSync(new URL(file, types), 'utf8'))
  .join('\n');

const { exports } = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'));
const entries = Object.keys(exports).filter((path) => exports[path].import);

/** The exports of all entries. */
export const api = Object.assign({}, ...(await Promise.all(entries.map((path) => import(`ledgenav${path.slice(1)}`)))));

/** The constructor, methods and setters of a class and of those it extends, each with the class that declares it. */
function membersOf(owner) {
  const [, parent, body] =
    new RegExp(
      `declare (?:abstract )?class ${owner}\\b(?:<.*?>)?(?: extends (\\w+))?[^\\n]*\\{\\n(.*?)^\\}`,
      'ms',
    ).exec(declarations) ?? [];
  if (body === undefined) return [];
  const members = body.matchAll(/^ {4}(static |set )?(?:abstract )?(\w+)(?:<.*?>)?\((\))?/gm);
  return [
    ...Array.from(members, ([, kind = '', member, isEmpty]) => ({
      owner,
      member,
      kind: kind.trim(),
      hasParameters: !isEmpty,
    })),
    ...(parent ? membersOf(parent).filter(({ member }) => member !== 'constructor') : []),
  ];
}

function callsOf(name, value) {
  if (!new RegExp(`declare (abstract )?class ${name}\\b`).test(declarations)) {
    return [{ name, hasParameters: !declarations.includes(`function ${name}()`), invoke: (_, args) => value(...args) }];
  }
  return membersOf(name).map(({ owner, member, kind, hasParameters }) => {
    if (member === 'constructor')
      return { name: `new ${name}`, hasParameters, invoke: (_, args) => new value(...args) };
    const call = { name: `${owner}.${member}`, hasParameters };
    if (kind === 'static') return { ...call, invoke: (_, args) => value[member](...args) };
    const invoke = (object, args) => (kind === 'set' ? (object[member] = args[0]) : object[member](...args));
    return { ...call, on: name, invoke };
  });
}

/**
 * Every public function, as `{ name, hasParameters, on, invoke(object, args) }`. `on` is the class of the object that a
 * method is called on, so an inherited method is here once for each class.
 */
export const publicCalls = Object.entries(api)
  .filter(([name, value]) => typeof value === 'function' && name !== 'LedgenavError')
  .flatMap(([name, value]) => callsOf(name, value));
