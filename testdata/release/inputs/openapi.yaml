openapi: 3.0.3
info: {title: Kennel, version: 1.0.0}
servers: [{url: "https://kennel.example.com/v1"}]
security: [{key: []}]
paths:
  /dogs:
    get:
      operationId: listDogs
      summary: List the dogs.
      parameters:
        - {name: page, in: query, schema: {type: integer}}
        - {name: per_page, in: query, schema: {type: integer}}
      responses:
        "200":
          description: The dogs.
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Dog"}}}}
    post:
      operationId: addDog
      summary: Add a dog.
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Dog"}}}}
      responses: {"201": {$ref: "#/components/responses/Dog"}}
  /dogs/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    get:
      operationId: getDog
      summary: Read a dog.
      responses: {"200": {$ref: "#/components/responses/Dog"}, "404": {description: No such dog.}}
    delete:
      operationId: removeDog
      summary: Remove a dog.
      responses: {"204": {description: Removed.}}
  /vouchers/{code}: # nothing gives a code, which leaves a gap for the baseline
    delete:
      operationId: voidVoucher
      summary: Void a voucher.
      parameters: [{name: code, in: path, required: true, schema: {type: string}}]
      responses: {"204": {description: Voided.}}
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Key}
  responses:
    Dog:
      description: A dog.
      content: {application/json: {schema: {$ref: "#/components/schemas/Dog"}}}
  schemas:
    Dog:
      type: object
      required: [name]
      properties:
        id: {type: integer, readOnly: true}
        name: {type: string, maxLength: 40}
        size: {type: string, enum: [small, large], nullable: true}
        born: {type: string, format: date-time}
        tags: {type: array, items: {type: string}}
