import { Application, Converter, ReflectionFlag, ReflectionKind } from 'typedoc';
import { MarkdownPageEvent } from 'typedoc-plugin-markdown';
import { libraryEntries } from './bundle.mjs';
import { fail } from './run.mjs';

const TABLES = ['index', 'interfaceProperties', 'classProperties', 'typeAliasProperties', 'typeDeclaration'];
/** The sections of a member that only repeat its signature. */
const REPEATS =
  /^#+ (Type Parameters|Parameters|Returns|Inherited from|Overrides|Implementation of)\n[^]*?(?=^#|^\*\*\*|(?![^]))/gm;
/** A listener's priority. */
const BEFORE_GROUPING = 100;

const OPTIONS = {
  name: 'API reference',
  readme: 'none',
  entryPoints: Object.values(libraryEntries()),
  tsconfig: 'wasm/tsconfig.types.json',
  skipErrorChecking: true,
  excludeInternal: true,
  excludeExternals: true,
  disableSources: true,
  sortEntryPoints: false,
  sort: ['kind', 'source-order'],
  groupOrder: ['Classes', 'Functions', 'Constructors', 'Properties', '*'],
  validation: { notDocumented: true, notExported: false },
  requiredToBeDocumented: ['Class', 'Function', 'Method', 'GetSignature'],
  logLevel: 'Warn',
  plugin: ['typedoc-plugin-markdown'],
  router: 'module',
  hidePageHeader: true,
  useHTMLAnchors: true,
  expandObjects: true,
  expandParameters: true,
  tableColumnSettings: { hideInherited: true, hideOverrides: true, hideDefaults: true },
  ...Object.fromEntries([...TABLES, 'parameters'].map((part) => [`${part}Format`, 'table'])),
};

/** Lists accessors among the properties, and leaves what a class inherits to its documented parent. */
function condense(project) {
  for (const owner of project.getReflectionsByKind(ReflectionKind.Class)) {
    for (const member of [...(owner.children ?? [])]) {
      if (member.flags.isInherited && owner.extendedTypes[0].reflection) project.removeReflection(member);
      else if (member.getSignature) {
        const { type, comment } = member.getSignature;
        member.setFlag(ReflectionFlag.Readonly, !member.setSignature);
        Object.assign(member, {
          kind: ReflectionKind.Property,
          type,
          comment,
          getSignature: undefined,
          setSignature: undefined,
        });
      }
    }
  }
}

/** Writes one Markdown page for each entry of the package. Fails if a class, function or method has no doc comment. */
export async function writeApiReference(out) {
  const app = await Application.bootstrapWithPlugins({ ...OPTIONS, out }, []);
  const prepare = ({ project }) => {
    app.validate(project);
    condense(project);
  };
  app.converter.on(Converter.EVENT_RESOLVE_END, prepare, BEFORE_GROUPING);
  app.renderer.on(MarkdownPageEvent.END, (page) => (page.contents = page.contents.replace(REPEATS, '')));
  await app.generateOutputs(await app.convert());
  if (app.logger.hasWarnings() || app.logger.hasErrors()) fail('The API reference is incomplete.');
}
