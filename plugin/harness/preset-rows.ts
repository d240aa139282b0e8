// Presets from 0.1.7 on: each is a row of the profile, which lists its own rows under `plugins`.
import { join } from 'node:path'

/** After the shipped presets in the mode menu. */
const ORDER = 100

export function presetPatchFile(root: string, id: string): string {
  return join(root, `${id}.patch.yml`)
}

/** The text under `plugins:`, without its margin. It is not parsed, so comments and `!!js` values stay as written. */
export function rowsOfPresetPatch(patch: string): string | undefined {
  const block = /^( *)plugins: *(?:#.*)?\n((?:(?:\1[ -].*| *(?:#.*)?)(?:\n|$))*)/m.exec(patch)?.[2]
  const margin = /^( *)- /m.exec(block ?? '')?.[1]
  return margin === undefined ? undefined : block?.replace(new RegExp(`^ {0,${margin.length}}`, 'gm'), '')
}

/** The patch entry that adds preset `id`. */
export function presetPatch(id: string, rows: string): string {
  return `- insert:
    - id: preset-${id}
      name: '@deepseek-ai/dsh-agent-preset'
      config:
        id: ${id}
        order: ${ORDER}
        plugins:
${rows.replace(/^(?=.)/gm, ' '.repeat(10))}`
}
