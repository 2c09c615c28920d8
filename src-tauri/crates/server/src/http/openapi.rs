//! The OpenAPI document of one token's tools. What never changes is in `openapi.json`.

use serde_json::{Value, json};
use skerry_protocol::{Mode, ToolInfo, VERSION};

pub(super) fn document(url: &str, tools: Vec<ToolInfo>) -> Value {
    let mut document: Value = serde_json::from_str(include_str!("openapi.json")).expect("the file is JSON");
    document["info"]["version"] = VERSION.into();
    document["servers"] = json!([{ "url": url }]);
    let message = &mut document["paths"]["/api/chat"]["post"]["requestBody"]["content"]["application/json"];
    message["schema"]["properties"]["mode"] = json!({ "type": "string", "enum": Mode::ALL });
    for tool in tools {
        let path = format!("/api/tools/{}", tool.name);
        document["paths"][path] = json!({ "post": operation(tool) });
    }
    document
}

fn operation(ToolInfo { name, description, category, write, schema, .. }: ToolInfo) -> Value {
    let response = |name: &str| json!({ "$ref": format!("#/components/responses/{name}") });
    let needs_arguments = schema["required"].as_array().is_some_and(|names| !names.is_empty());
    let mut operation = json!({
        "operationId": name,
        "summary": description,
        "tags": Vec::from_iter(category),
        "requestBody": { "required": needs_arguments, "content": { "application/json": { "schema": schema } } },
        "responses": { "200": response("Done"), "default": response("NotDone") },
    });
    if write {
        operation["description"] =
            format!("{description} The reply waits for the owner to approve it.").into();
        operation["responses"]["202"] = response("Unverified");
    }
    operation
}
