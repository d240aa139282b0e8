// The Raven row. It has no default export: with one, the Harness's loader would lose `inject`.
import { taskTool, workspaceTool } from '../../index.js'
import { serveNamespace } from '../harness/settings.js'
import type { Context } from '../harness/types.js'
import { whyUnusable } from '../harness/web.js'
import { closeSeat } from './books.js'
import { Config, currentSettings, NAMESPACE, unknownKeys } from './config.js'
import { injectContext } from './context.js'
import { rememberResults } from './receipts.js'
import { createTaskTool } from './task-tool.js'
import { provideTasks } from './tasks-service.js'
import { createWorkspaceTool } from './workspace-tool.js'

export { Config }
export const name = NAMESPACE
export const inject = ['tools', 'systemPrompt']

/** After the guidance on the Harness's own tools, and before the code-mode SDK. */
const PROMPT_ORDER = 116

/** The providers of other rows register while the profile boots. */
const BOOT_MS = 5000

export function apply(ctx: Context, config: Config): void {
  for (const key of unknownKeys(config)) {
    ctx.logger.warn(
      `${name}: the config key ${key} is unknown; the keys are ${Object.keys(Config.dict ?? {}).join(', ')}`,
    )
  }
  if (config.role === 'none') return
  if (config.role !== 'agent') applyHost(ctx, config)
  if (config.role !== 'host') applyAgent(ctx, config)
}

function applyHost(ctx: Context, config: Config): void {
  serveNamespace(ctx, NAMESPACE, Config, config)
  ctx.effect(() => {
    const timer = setTimeout(() => {
      const why = whyUnusable(ctx, 'fetch')
      if (why) ctx.logger.warn(`${name}: web Sources cannot be verified: ${why}`)
    }, BOOT_MS).unref()
    return () => clearTimeout(timer)
  })
}

function applyAgent(ctx: Context, config: Config): void {
  const spec = taskTool()
  const settings = () => currentSettings(ctx, config)
  try {
    ctx.tools.register(createTaskTool(ctx, spec, settings))
  } catch (error) {
    if (!String(error).includes('already registered')) throw error
    ctx.logger.warn(`${name}: another row already gives ${spec.name} here, so this one adds nothing`)
    return
  }
  const workspace = workspaceTool()
  ctx.tools.register(createWorkspaceTool(ctx, workspace, settings))
  ctx.systemPrompt.section({
    name: 'tool:raven-task',
    order: PROMPT_ORDER,
    text: `${spec.prompt}\n\n${workspace.prompt}`,
  })
  injectContext(ctx, settings)
  rememberResults(ctx)
  provideTasks(ctx)
  ctx.on('agent/disposed', ({ agent }) => closeSeat(agent))
}
