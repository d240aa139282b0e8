// The part of the Harness's Include class that include.ts builds on. The deployment supplies the package.
declare module '@deepseek-ai/cordis-plugin-include' {
  export interface Context {
    get(service: string): unknown
    fiber: { entry?: { parent: { tree: Include } } }
  }

  export default class Include {
    constructor(ctx: Context, config: { path: string; patches?: unknown[] })
    ctx: Context
    filename: string
    import(name: string, outerStack?: () => string[]): unknown
    write(): void
  }
}
