site_name: storyseg
site_description: Cut transcripts of news, podcasts, lectures and meetings into stories
site_dir: build/site
strict: true
use_directory_urls: false  # so that the site also works as plain files
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: readthedocs
  highlightjs: false  # or each page would fetch a script from another site
  navigation_depth: 3
extra_css: [site.css]

markdown_extensions:
  - mkdocs-click
  - attr_list
  - pymdownx.highlight: {noclasses: true}
  - pymdownx.superfences
  - tables
  - toc: {permalink: true, toc_depth: 3}

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [python]
          options:
            heading_level: 3
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_root_heading: true
            show_source: false
            docstring_section_style: list
            filters: ["!^_"]

nav:
  - Start: index.md
  - Tutorial: tutorial.md
  - Glossary: glossary.md
  - Guides:
      - guide-chapters.md
      - guide-archive.md
      - guide-search.md
      - guide-live.md
      - guide-research.md
  - Reference:
      - commands.md
      - api.md
      - inputs.md
      - formats.md
  - How it works:
      - methods.md
      - model-card.md
      - accuracy.md
      - speed.md
      - studies.md
      - departures.md
      - architecture.md
