import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** The rows of a tiny preset whose system prompt holds `text`. */
export const persona = (text) => `- id: persona\n  name: '@deepseek-ai/dsh-persona'\n  config:\n    text: ${text}\n`

/** Writes preset `id` under `root`, and gives the path of its composition. */
export function writePreset(root, id, rows = persona(`I am ${id}.`)) {
  const path = join(root, id, 'agent.cordis.yml')
  mkdirSync(join(root, id), { recursive: true })
  writeFileSync(path, rows)
  return path
}
