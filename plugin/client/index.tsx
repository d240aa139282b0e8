// The browser half: a view of each `raven_task` step, and the settings card.
import {
  type BrowserContext,
  SETTINGS_SERVICES,
  settingsStore,
  showCalls,
  showSettingsCard,
  VIEW_SERVICES,
} from '../harness/browser.js'
import { Translated } from './copy/index.js'
import { SettingsCard } from './settings/card.js'
import settingsStyles from './settings/settings.css'
import sharedStyles from './shared.css'
import proseStyles from './step/prose.css'
import stepStyles from './step/step.css'
import { Step } from './step/step.js'

const NAMESPACE = 'raven-research'

export const inject = VIEW_SERVICES

export function apply(ctx: BrowserContext): void {
  ctx.effect(addStyles)
  showCalls(ctx, 'raven_task', ({ block }) => (
    <Translated locale={ctx.locale}>
      <Step block={block} />
    </Translated>
  ))
  ctx.inject(SETTINGS_SERVICES, (scoped) => {
    const store = settingsStore(scoped, NAMESPACE)
    showSettingsCard(scoped, NAMESPACE, () => (
      <Translated locale={ctx.locale}>
        <SettingsCard store={store} />
      </Translated>
    ))
  })
}

function addStyles(): () => void {
  const style = document.createElement('style')
  style.dataset.plugin = 'dsh-raven-research'
  style.textContent = [sharedStyles, stepStyles, proseStyles, settingsStyles].join('\n')
  document.head.append(style)
  return () => style.remove()
}
