// A level's own files, kept so that it can be read again by other rules.
import type { Level } from 'ledgenav';
import { listLayers, loadLevel, type Config, type LayerSummary, type Rules } from 'ledgenav/levels';
import { sceneFromLevel } from 'ledgenav/share';
import type { Viewer } from './viewer.js';

export class LevelSource {
  layers: LayerSummary[] = [];
  /** Undefined until the files have been read by some rules. */
  level: Level | undefined;
  /** The level of an LDtk project; undefined for its whole layout. */
  part: string | undefined;

  constructor(
    readonly name: string,
    /** The level's file and its tilesets, by path. */
    readonly files: ReadonlyMap<string, File>,
    public config: Config,
    /** All the levels among the files, this one too. */
    readonly others: readonly string[],
  ) {}

  /** Those that were given, with what conventions added to them. */
  get rules(): Rules {
    return this.level?.report?.rules ?? this.config.rules ?? {};
  }

  /** Reads the files and shows the level. If its rules are unclear, the Layers panel comes up to settle them. */
  async open(viewer: Viewer, baked?: Uint8Array): Promise<void> {
    const options = { file: this.name, level: this.part, config: this.config };
    const before = viewer.source;
    viewer.source = this;
    try {
      this.layers = await listLayers(this.files, options);
      this.level = await loadLevel(this.files, options);
    } catch (error) {
      this.level = undefined;
      // Files that lack only rules or tilesets stay, so that those can be added.
      if (this.layers.length > 0) viewer.gui.raise('Layers');
      else if ((error as { code?: string }).code !== 'fileNotFound') viewer.source = before;
      throw error;
    }
    const title = this.name.split('/').at(-1)!;
    const warnings = this.level.report?.warnings ?? [];
    const onReady = () => warnings.length > 0 && viewer.notice.info(warnings.join('\n'));
    viewer.open(
      { ...sceneFromLevel(this.level, this.config), title, view: { overlays: { markers: true } } },
      { baked, onReady },
    );
  }
}

/** The config file for the scene as it is: the rules, the physics and the ground profiles. */
export function configOf(viewer: Viewer): Config {
  const { source, session } = viewer;
  const profiles = Object.fromEntries(session.members('profile').map(([id, profile]) => [id, { ...profile.options }]));
  const rules = source && source.layers.length > 0 ? { rules: source.rules } : {};
  return { version: 1, ...source?.config, ...rules, world: { ...session.world.options }, profiles };
}
