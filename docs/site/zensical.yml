# __main__.py adds the navigation.
site_name: fnsearch
docs_dir: source
site_dir: site
use_directory_urls: false
theme:
  font: false # or it would ask another host
  features: [navigation.footer, navigation.sections]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: { icon: lucide/moon, name: Dark mode }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: { icon: lucide/sun, name: Light mode }
extra:
  generator: false
markdown_extensions: [attr_list, md_in_html, tables, pymdownx.highlight, pymdownx.superfences]
extra_css: [assets/site.css, assets/playground.css, assets/board.css]
extra_javascript:
  - { path: assets/main.js, type: module }
