import { pathToFileURL } from 'node:url'
import Include, { type Context } from '@deepseek-ai/cordis-plugin-include'
import { expandHome } from './installation.js'
import { CODE_MODE_PRESETS, describeMissingPreset, findPreset, isPresetId } from './presets.js'

export interface Config {
  /** A preset id, or several of which the first that exists is used. */
  base?: string | string[]
  /** More directories that hold presets, searched before the shipped ones. */
  roots?: string[]
  /** Changes to the base's rows, in the Harness's patch format. */
  patches?: unknown[]
}

interface Roster {
  roots: readonly { path: string; trust: string }[]
}

/**
 * Mounts another preset's rows, found by id, and never writes to its file.
 * The stock `cordis:include` saves its tree when a row fails, which leaves the included preset as `[]`.
 */
export default class InheritedPreset extends Include {
  constructor(ctx: Context, config?: Config | null) {
    super(ctx, { path: pathToFileURL(locateBase(ctx, config ?? {})).href, patches: config?.patches })
  }

  override write(): void {}

  /** Relative names belong to the base. Packages resolve as they do for the preset that inherits it. */
  override import(name: string, outerStack?: () => string[]): unknown {
    const outer = enclosingTree(this.ctx)
    return outer && !name.startsWith('.') ? outer.import(name, outerStack) : super.import(name, outerStack)
  }
}

function enclosingTree(ctx: Context): Include | undefined {
  return ctx.fiber.entry?.parent.tree
}

function locateBase(ctx: Context, { base = CODE_MODE_PRESETS, roots = [] }: Config): string {
  const ids = [base].flat()
  if (ids.length === 0 || !ids.every(isPresetId)) {
    throw new Error(`base must be a preset id, such as "standard", or a list of them; got ${JSON.stringify(base)}`)
  }
  if (!Array.isArray(roots) || roots.some((root) => typeof root !== 'string')) {
    throw new Error(`roots must be a list of directories; got ${JSON.stringify(roots)}`)
  }
  const known = (ctx.get('agentPresets') as Roster | undefined)?.roots ?? []
  const searched = [
    ...known.filter(({ trust }) => trust === 'user').map(({ path }) => path),
    ...roots,
    ...known.filter(({ trust }) => trust !== 'user').map(({ path }) => path),
  ].map(expandHome)

  const preset = findPreset(ids, searched)
  if (!preset) throw new Error(describeMissingPreset(ids, searched))
  for (let tree = enclosingTree(ctx); tree; tree = enclosingTree(tree.ctx)) {
    if (tree.filename === preset.path) throw new Error(`preset "${preset.id}" inherits itself; name another base`)
  }
  return preset.path
}
