name: export
description: Fetches every customer of a paged API, and writes them to a CSV file.

inputs:
  - { string: api, required: true, description: The API's address }
  - { string: file, default: customers.csv }

envFile: .env
secrets: [API_TOKEN]

defaults:
  http-get:
    headers: { Authorization: "Bearer {{API_TOKEN}}" }
    retries: 5

steps:
  - { var: ids, value: [] }
  - { var: next, value: 1 }

  - name: pages
    loop:
      - { name: page, http-get: "{{api}}/customers?page={{next}}" }
      - var: ids
        value: ${{ [...ids, ...page.bodyAsJson.ids] }}
      - var: next
        value: ${{ page.bodyAsJson.next }}
    until: "!next"
    max: 100

  - name: customers
    label: Customer {{id}}
    for-each: id
    in: "{{ids}}"
    maxParallel: 8
    steps:
      - http-get: "{{api}}/customers/{{id}}"

  - name: save
    csv-write: "{{file}}"
    rows: ${{ customers.results.map(({ value }) => value.bodyAsJson) }}
    columns: [id, name, email]
