// The pinned Harness, installed once into .harness/, and the commands that run against it.
import { execFile } from 'node:child_process'
import { createHash } from 'node:crypto'
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

export const checkout = join(import.meta.dirname, '..', '..')
export const cache = join(checkout, '.harness')
export const pinned = join(import.meta.dirname, 'pinned')
export const deployment = join(cache, 'deployment')

/** @param {string} name @param {string} [root] A deployment root. */
export const harnessPackage = (name, root = deployment) => join(root, 'node_modules', '@deepseek-ai', name)

/** @param {string} [root] A deployment root. */
export const dshScript = (root) => join(harnessPackage('dsh', root), 'lib', 'bin.js')

/**
 * This process's environment without its Harness settings, with this Node and the checkout's pnpm first on the PATH.
 * @param {Record<string, string | undefined>} [extra]
 */
export function environment(extra) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(DSH_|DEEPSEEK_|NODE_(PATH|TEST))/.test(name))
  const path = [dirname(process.execPath), join(checkout, 'node_modules', '.bin'), process.env.PATH]
  return { ...Object.fromEntries(inherited), PATH: path.join(delimiter), DSH_TELEMETRY_DISABLED: '1', ...extra }
}

/**
 * Runs a command to its end. It rejects on a failure, with the output, unless `check` is false.
 * @param {string} command
 * @param {string[]} args
 * @param {{cwd?: string, env?: Record<string, string | undefined>, check?: boolean, timeout?: number}} [options]
 * @returns {Promise<{status: number, stdout: string, stderr: string}>}
 */
export function run(command, args, { cwd, env, check = true, timeout = 600_000 } = {}) {
  return new Promise((resolve, reject) => {
    const options = { cwd, env: environment(env), maxBuffer: 2 ** 26, timeout }
    const child = execFile(command, args, options, (error, stdout, stderr) => {
      if (error && (check || typeof error.code !== 'number')) reject(new Error(`${error.message}\n${stdout}`))
      else resolve({ status: error?.code ?? 0, stdout, stderr })
    })
    child.stdin.end()
  })
}

/** @param {(string | Buffer)[]} parts */
export function fingerprint(parts) {
  return parts.reduce((hash, part) => hash.update(part).update('\0'), createHash('sha256')).digest('hex')
}

/** @param {string} lock @returns {boolean} Whether this process now holds it. A dead holder's lock is cleared. */
function tryLock(lock) {
  try {
    writeFileSync(lock, String(process.pid), { flag: 'wx' })
    return true
  } catch (error) {
    if (error.code !== 'EEXIST') throw error
  }
  try {
    process.kill(Number(readFileSync(lock, 'utf8')) || process.pid, 0)
  } catch (error) {
    if (error.code === 'ESRCH') rmSync(lock, { force: true })
  }
  return false
}

/**
 * Fills `directory` with `make`, unless it was already made for `key`. Test files race here, so one works and the rest wait.
 * @param {string} directory
 * @param {string} key
 * @param {() => Promise<unknown>} make
 */
export async function makeOnce(directory, key, make) {
  const [stamp, lock] = [join(directory, '.made'), `${directory}.lock`]
  const isMade = () => existsSync(stamp) && readFileSync(stamp, 'utf8') === key
  if (isMade()) return
  mkdirSync(dirname(directory), { recursive: true })
  while (!tryLock(lock)) await sleep(50)
  try {
    if (isMade()) return
    rmSync(directory, { recursive: true, force: true })
    mkdirSync(directory)
    await make()
    writeFileSync(stamp, key)
  } finally {
    rmSync(lock, { force: true })
  }
}

/**
 * Installs the pinned Harness from its lock file.
 * @param {string} root
 * @param {'hoisted' | 'isolated'} [layout] `isolated` is pnpm's default.
 */
export async function installHarness(root, layout = 'hoisted') {
  cpSync(pinned, root, { recursive: true })
  const workspace = join(root, 'pnpm-workspace.yaml')
  writeFileSync(workspace, readFileSync(workspace, 'utf8').replace('nodeLinker: hoisted', `nodeLinker: ${layout}`))
  await run('pnpm', ['install', '--frozen-lockfile', '--prefer-offline'], { cwd: root })
}

/** Makes sure that `deployment` holds the pinned Harness. */
export async function ensureDeployment() {
  if (Number.parseInt(process.versions.node, 10) < 22) {
    throw new Error(`The Harness cannot run on Node ${process.versions.node}. Use node_modules/.bin/node.`)
  }
  const key = fingerprint(readdirSync(pinned).map((name) => readFileSync(join(pinned, name))))
  await makeOnce(deployment, key, () => installHarness(deployment))
}
