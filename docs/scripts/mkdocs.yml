site_name: ggui-sessions
docs_dir: ..
site_dir: ../../dist/manual
exclude_docs: |
  /examples
  /scripts
  /*.py
  __pycache__
strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
hooks: [mkdocs_hooks.py]
plugins: [search, offline]
theme:
  name: material
  font: false # The site fetches nothing.
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
  palette:
    - { media: "(prefers-color-scheme: light)", scheme: default }
    - { media: "(prefers-color-scheme: dark)", scheme: slate }
extra:
  polyfills: [assets/iframe-worker.js] # Search needs this when the site is opened from a folder.
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences:
      custom_fences:
        - name: mermaid
          class: mermaid
          format: !!python/name:pymdownx.superfences.fence_code_format
  - toc:
      permalink: true
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } } # as on GitHub
