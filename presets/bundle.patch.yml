# `dsh plugin add` applies this patch to every mode. The web UI loads a package's script only if a row names the package,
# so this row gets the Checkpoint view listed from boot. It gives no tool, prompt or settings card.
- insert:
    - id: raven-web-ui
      name: dsh-raven-research
      config: { role: none }
