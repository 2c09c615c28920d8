//! Signing in and out. A client does these for itself, so none counts as a write.

use std::time::Instant;

use serde_json::{Value, json};

use super::{Answer, Call, Method, read};
use crate::node::account::MAX_DEVICE_TOKENS;
use crate::node::{planted, random_hex_64};

pub const METHODS: &[Method] = &[
    read("auth.isSetup", |_| Ok(true.into())).without_login(),
    read("auth.login", login).without_login(),
    read("auth.login.totp", login_totp).without_login(),
    read("auth.login.backup", login_backup).without_login(),
    read("auth.logout", logout),
    read("auth.createDeviceToken", create_device_token),
    read("auth.revokeDeviceToken", revoke_device_token),
];

fn login(call: &mut Call) -> Answer {
    let token = call.text("token");
    let offered = token.clone().or_else(|_| call.text("password"))?;
    let account = &mut call.state.account;
    let is_token = account.device_tokens.values().any(|known| known == offered);
    let is_password = token.is_err() && offered == planted::PASSWORD;
    if !is_token && !is_password {
        account.login_failures.push(Instant::now());
        return Err(if token.is_ok() { "Invalid device token" } else { "Password Incorrect" }.to_owned());
    }
    if is_password && account.totp {
        account.open_pending(&mut call.cookies);
        return Ok(json!({ "requires_totp": true }));
    }
    account.log_in(&mut call.cookies);
    Ok(Value::Null)
}

fn login_totp(call: &mut Call) -> Answer {
    let answer = second_step(call, call.state.account.totp_code(), "Invalid code. Please try again.")?;
    call.state.account.totp_codes_used += 1;
    Ok(answer)
}

fn login_backup(call: &mut Call) -> Answer {
    let answer = second_step(call, call.state.account.backup_code(), "Invalid backup code")?;
    call.state.account.backup_codes_used += 1;
    Ok(answer)
}

fn second_step(call: &mut Call, right_code: String, if_wrong: &str) -> Answer {
    let code = call.text("code")?;
    let account = &mut call.state.account;
    if !account.try_pending(&call.session) {
        return Err("Session expired or too many attempts. Please log in again.".to_owned());
    }
    if code != right_code {
        return Err(if_wrong.to_owned());
    }
    account.end_session(&call.session);
    account.log_in(&mut call.cookies);
    Ok(json!({ "success": true }))
}

/// Leaves `remember` valid, as the node does.
fn logout(call: &mut Call) -> Answer {
    call.state.account.end_session(&call.session);
    call.cookies =
        ["session", "csrf_token"].map(|name| format!("{name}=; SameSite=Lax; Path=/; Max-Age=0")).into();
    Ok(Value::Null)
}

fn create_device_token(call: &mut Call) -> Answer {
    let name = match call.text("name").map(str::trim) {
        Err(_) | Ok("companion") => format!("companion-{}", &random_hex_64()[..4]),
        Ok(name) if (1..=64).contains(&name.len()) => name.to_owned(),
        Ok(_) => return Err("name must be 1 to 64 bytes".to_owned()),
    };
    let account = &mut call.state.account;
    if account.device_tokens.len() >= MAX_DEVICE_TOKENS && !account.device_tokens.contains_key(&name) {
        return Err("too many device tokens".to_owned());
    }
    Ok(json!({ "name": name, "token": account.create_device_token(&name) }))
}

fn revoke_device_token(call: &mut Call) -> Answer {
    let name = call.text("name")?;
    Ok(json!({ "removed": call.state.account.device_tokens.remove(name).is_some() }))
}
