// One `raven_task` call: a card when it has something for the user, and otherwise a quiet line.
import { Component, type ReactNode, useMemo } from 'react'
import type { CallBlock } from '../../harness/browser.js'
import { entryOf, useCopy } from '../copy/index.js'
import { QuietLine } from './frame.js'
import { Publication } from './publication.js'
import { actionOf, recordOf, viewOf } from './read.js'
import { Refused } from './refused.js'
import { StudioCard } from './studio.js'

export function Step({ block }: { block: CallBlock }) {
  return (
    <Contained fallback={<QuietLine text={useCopy().unreadable} />}>
      <StepContent block={block} />
    </Contained>
  )
}

function StepContent({ block }: { block: CallBlock }) {
  const copy = useCopy()
  const record = recordOf(block)
  const view = useMemo(() => viewOf(record), [record])
  switch (view?.kind) {
    case 'checkpoint':
    case 'completion':
      return <Publication view={view} isFinal={view.kind === 'completion'} />
    case 'studio':
      return <StudioCard studio={view} />
    case 'refused':
      return view.misquotes.length > 0 ? (
        <Refused misquotes={view.misquotes} />
      ) : (
        <QuietLine text={copy.refused.other} />
      )
  }
  if (block.kind && block.isError) return <QuietLine text={copy.failed} />
  const [running, done] = entryOf(copy.actions, actionOf(block)) ?? copy.otherAction
  return <QuietLine text={block.kind ? done : running} isRunning={!block.kind} />
}

/** A step that another version of Raven logged in another shape must not take the other steps' views down. */
class Contained extends Component<{ fallback: ReactNode; children: ReactNode }> {
  state = { hasFailed: false }

  static getDerivedStateFromError() {
    return { hasFailed: true }
  }

  render() {
    return this.state.hasFailed ? this.props.fallback : this.props.children
  }
}
