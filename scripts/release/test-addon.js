// `npm run test:addon -- [command...]`: the tests that need this platform's binary and no Harness. It builds nothing.
// The command stands for `node`, as in `qemu-aarch64 -L <sysroot> <arm64 node>`.
import { spawnSync } from 'node:child_process'
import { globSync } from 'node:fs'
import { checkout } from './platforms.js'

const TESTS = [
  '__test__/{engine,wiki}/*.test.js',
  '__test__/{evidence*,figures*,layout*,squeeze,stored-formats}.test.js',
  '__test__/ledger/{evidence,report}.test.js',
]

const [command = process.execPath, ...args] = process.argv.slice(2)
// One process a file, started from here: an emulated Node cannot start another.
const files = globSync(TESTS, { cwd: checkout }).sort()
const failed = files.filter((file) => {
  const argv = [...args, '--test', '--test-isolation=none', file]
  const { status, error } = spawnSync(command, argv, { cwd: checkout, stdio: 'inherit' })
  if (error) throw error
  return status !== 0
})
console.log([`${files.length - failed.length} of ${files.length} files passed.`, ...failed].join('\nFailed: '))
process.exitCode = failed.length > 0 ? 1 : 0
