// The files of a Harness that keeps its presets as rows, as releases from 0.1.7 are reported to. It cannot be started.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { harnessPackage } from '../../scripts/harness/deployment.js'
import { scratch } from './harness.js'

/** The rows of its `ptc` preset: the pinned release's, with their comments and `!!js` values. */
export const baseRows = () =>
  readFileSync(`${harnessPackage('dsh')}/config/agent-presets/code/agent.cordis.yml`, 'utf8')

export function laterDeployment() {
  const root = scratch()
  const files = {
    'dsh/package.json': '{"version": "0.1.7"}',
    'dsh-web-app/package.json': '{"dsh": {"bundle": {"patch": ["./presets/ptc.patch.yml"]}}}',
    'dsh-web-app/presets/ptc.patch.yml': `- insert:
  - name: '@deepseek-ai/dsh-agent-preset'
    config:
      id: ptc
      plugins:
${baseRows().replace(/^(?=.)/gm, ' '.repeat(8))}
      order: 2
`,
  }
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(harnessPackage(name, root)), { recursive: true })
    writeFileSync(harnessPackage(name, root), text)
  }
  return root
}
