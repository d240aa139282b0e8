// `npm run cross-build -- [platform...]`: release binaries into npm/<platform>/. docs/releasing.md has the toolchain.
import { spawnSync } from 'node:child_process'
import { copyFileSync, mkdirSync, renameSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { buildPlan } from './build-plan.js'
import { main } from './command.js'
import { binaryOf, checkout } from './platforms.js'

/** Those whose standard library conda-forge has. */
const DEFAULTS = ['linux-x64-gnu', 'linux-arm64-gnu', 'darwin-arm64', 'darwin-x64']

await main({}, (_, names) => {
  const plans = (names.length > 0 ? names : DEFAULTS).map((name) => ({ name, ...buildPlan(name) }))
  for (const { name, args, env, library } of plans) {
    const { status } = spawnSync('cargo', args, { cwd: checkout, env: { ...process.env, ...env }, stdio: 'inherit' })
    if (status !== 0) {
      throw new Error(`\`cargo ${args[0]}\` failed for ${name}. docs/releasing.md lists the tools that it needs.`)
    }
    // A rename leaves a process that has the old binary mapped unharmed.
    const binary = binaryOf(name)
    mkdirSync(dirname(binary), { recursive: true })
    copyFileSync(library, `${binary}.tmp`)
    renameSync(`${binary}.tmp`, binary)
    console.log(`${binary}: ${statSync(binary).size.toLocaleString('en')} bytes`)
  }
})
