// npm runs `prepare` after `npm ci`, before packing, and when another project installs this one from git.
// Only the last needs a build here: packing has `prepack`, and `npm ci` should stay quick.
import { execSync } from 'node:child_process'
import { realpathSync } from 'node:fs'
import { sep } from 'node:path'

const calledFrom = realpathSync(process.env.INIT_CWD ?? '.') + sep
const isDependency = !calledFrom.startsWith(realpathSync('.') + sep) && process.env.npm_command !== 'pack'
if (isDependency) execSync('npm run prepack', { stdio: 'inherit' })

// From git, pnpm neither packs bundled dependencies nor fetches them. In its temporary clone they become plain ones.
const isPnpmClone = /[\\/]v\d+[\\/]tmp[\\/]_tmp_\w+$/.test(process.cwd())
if (isPnpmClone) execSync('npm pkg delete bundleDependencies', { stdio: 'inherit' })
