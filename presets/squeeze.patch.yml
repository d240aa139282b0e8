# Shortens oversized tool output in every mode and in headless runs, and keeps the original.
- insert:
    - id: raven-squeeze
      name: dsh-raven-research/squeeze
