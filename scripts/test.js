// `npm test`: an unoptimised build, then the Rust tests, then the Node tests.
import { execFileSync, spawnSync } from 'node:child_process'
import { availableParallelism } from 'node:os'
import { preparedHome } from './harness/home.js'

/** @param {string} command @param {string[]} args */
function passes(command, ...args) {
  return spawnSync(command, args, { stdio: 'inherit' }).status === 0
}

if (!passes(process.execPath, 'scripts/build.js', '--debug')) process.exit(1)

// The addon's build names its target. Naming the same one reuses every compiled dependency.
const host = execFileSync('rustc', ['--print', 'host-tuple'], { encoding: 'utf8' }).trim()
const rust = passes('cargo', 'test', '--target', host)

await preparedHome()
// Each file also runs a Harness. Node's default would run one file at a time on two cores.
const files = Math.max(2, availableParallelism() >> 1)
const node = passes(process.execPath, '--test', `--test-concurrency=${files}`, '__test__/**/*.test.js')
process.exitCode = rust && node ? 0 : 1
