// One `dsh --profile web` process and its RPC API.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { dshScript, environment } from './deployment.js'

/** Generous, because it only ends a wait that would otherwise never end. */
export const PATIENCE_MS = 120_000

// The IPC channel closes however this process ends, so no Harness is ever left behind.
const EXIT_WITH_PARENT = `data:text/javascript,process.on('disconnect',()=>process.kill(process.pid,'SIGKILL'))`

export class WebProcess {
  /** The address of the web UI. */
  url = ''
  /** Everything that it has printed. */
  output = ''
  /** @type {Promise<number | null>} Its exit status. */
  exited
  #child

  /**
   * Boots the Harness and resolves once it listens.
   * @param {{cwd: string, env: Record<string, string>, args: string[], root?: string, onOutput?: (text: string) => void}} options
   *   `root` is a deployment other than the pinned one.
   */
  static async start({ cwd, env, args, root, onOutput }) {
    const web = new WebProcess()
    const argv = ['--import', EXIT_WITH_PARENT, dshScript(root), '--profile', 'web', ...args]
    const child = spawn(process.execPath, argv, {
      cwd,
      env: environment(env),
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      // Ctrl-C reaches this process alone, which decides how the Harness stops.
      detached: process.platform !== 'win32',
    })
    web.#child = child
    web.exited = new Promise((resolve) => child.once('exit', resolve))
    const deadline = setTimeout(() => child.kill('SIGKILL'), PATIENCE_MS)
    web.url = await new Promise((resolve, reject) => {
      for (const stream of [child.stdout, child.stderr]) {
        stream.setEncoding('utf8').on('data', (text) => {
          web.output += text
          onOutput?.(text)
          const url = !web.url && /dsh web: (http\S+)\s/.exec(web.output)?.[1]
          if (url) resolve(url)
        })
      }
      child.once('error', reject)
      child.once('close', () => reject(new Error(`The Harness did not start:\n${web.output}`)))
    }).finally(() => clearTimeout(deadline))
    return web
  }

  get pid() {
    return this.#child.pid
  }

  /**
   * Calls the web API and gives the value. A refusal throws an error with the Harness's `code` and message.
   * @param {string} method
   * @param {object} [payload]
   */
  async rpc(method, payload = {}) {
    const response = await fetch(new URL(`/api/${method}`, this.url), {
      method: 'POST',
      // A kept connection can be closed by the server just as it is reused.
      headers: { 'content-type': 'application/json', connection: 'close' },
      body: JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload }),
      signal: AbortSignal.timeout(PATIENCE_MS),
    }).catch((cause) => {
      throw new Error(`${method}: the Harness did not answer. It printed:\n${this.output}`, { cause })
    })
    if (!response.ok) throw new Error(`${method}: HTTP ${response.status} ${await response.text()}`)
    const { result } = await response.json()
    if (result.ok) return result.value
    throw Object.assign(new Error(`${method}: ${result.error.message}`), { code: result.error.code })
  }

  /** @param {'SIGTERM' | 'SIGKILL'} [signal] */
  async stop(signal = 'SIGTERM') {
    this.#child.kill(signal)
    const deadline = setTimeout(() => this.#child.kill('SIGKILL'), PATIENCE_MS)
    await this.exited
    clearTimeout(deadline)
  }
}
