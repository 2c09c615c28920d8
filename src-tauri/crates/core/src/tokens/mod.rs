//! Making, changing and revoking tokens. Whatever widens one may need the owner's yes.

mod door;

use skerry_assistant::{Nodes, quoted};
use skerry_protocol::{
    Category, Change, ErrorCode, Fact, NewToken, Problem, Reply, Scope, Stake, TokenInfo, Update, Wording,
};
use skerry_store::{StoreError, TokenHash, TokenRecord, TokenScope, name_key, new_token_secret};

pub use door::{LentToken, TokenDoor};

use crate::{Core, Door};

const MOST_TOKENS: usize = 100;
const LONGEST_NAME: usize = 40;
const HIGHEST_RATE: u32 = 1_000_000;

impl Door {
    pub(crate) async fn make_token(&self, name: &str, scope: &Scope) -> Reply<NewToken> {
        let (assistant, name) = (&self.core.assistant, name.trim());
        check_name(name, &assistant.store.tokens()?)?;
        let nodes = assistant.fleet.nodes()?;
        let scope = resolve(scope, &nodes)?;
        let question = self.question(Stake::Access, format!("Make the token {}?", quoted(name)), "Make");
        self.confirm_unless_trusted(widening(question, None, &scope, &nodes)).await?;

        let token = new_token_secret();
        let record = assistant.store.add_token(name, TokenHash::of(&token), &scope)?;
        self.core.update(Update::Overview);
        Ok(NewToken { info: describe(record, &nodes), token })
    }

    pub(crate) async fn rescope_token(&self, name: &str, scope: &Scope) -> Reply<TokenInfo> {
        let assistant = &self.core.assistant;
        let (shown, nodes) = (self.core.token_named(name)?, assistant.fleet.nodes()?);
        let scope = resolve(scope, &nodes)?;
        if !is_within(&scope, &shown.scope) {
            let title = format!("Widen the token {}?", quoted(&shown.name));
            let question = self.question(Stake::Access, title, "Widen");
            self.confirm_unless_trusted(widening(question, Some(&shown.scope), &scope, &nodes)).await?;
        }
        if !assistant.store.replace_scope(&shown, &scope)? {
            let message = "The token changed while you were deciding, so it was left as it is. Ask again.";
            return Err(Problem::new(ErrorCode::Declined, message));
        }
        self.core.update(Update::Overview);
        Ok(describe(TokenRecord { scope, ..shown }, &nodes))
    }
}

impl Core {
    pub(crate) fn list_tokens(&self) -> Reply<Vec<TokenInfo>> {
        let nodes = self.assistant.fleet.nodes()?;
        Ok(self.assistant.store.tokens()?.into_iter().map(|token| describe(token, &nodes)).collect())
    }

    pub(crate) fn revoke_token(&self, name: &str) -> Reply<()> {
        self.assistant.tokens.revoke(self.token_named(name)?.id)?;
        self.update(Update::Overview);
        Ok(())
    }

    fn token_named(&self, name: &str) -> Reply<TokenRecord> {
        let mut tokens = self.assistant.store.tokens()?.into_iter();
        // The name is not repeated, because it may be the token itself, given by mistake.
        tokens.find(|token| name_key(&token.name) == name_key(name)).ok_or_else(|| {
            Problem::new(ErrorCode::NotFound, "No token has that name. `skerry token list` shows them.")
        })
    }
}

/// A name stands in confirmations, so it has no marks with which to pose as the core's own words.
fn check_name(name: &str, tokens: &[TokenRecord]) -> Reply<()> {
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_' | '.'));
    if !is_plain || name_key(name).is_empty() || name.chars().nth(LONGEST_NAME).is_some() {
        let message = format!(
            "A token's name needs 1 to {LONGEST_NAME} letters and digits, with spaces, dots or dashes if you like."
        );
        return Err(Problem::new(ErrorCode::Invalid, message));
    }
    if let Some(taken) = tokens.iter().find(|token| name_key(&token.name) == name_key(name)) {
        return Err(StoreError::TokenNameTaken(taken.name.clone()).into());
    }
    if tokens.len() >= MOST_TOKENS {
        let message = format!("Skerry keeps {MOST_TOKENS} tokens at most. Revoke one first.");
        return Err(Problem::new(ErrorCode::Limit, message));
    }
    Ok(())
}

fn resolve(scope: &Scope, nodes: &Nodes) -> Reply<TokenScope> {
    if scope.nodes.is_empty() || scope.categories.is_empty() {
        return Err(Problem::new(ErrorCode::Invalid, "Choose at least one node and one category."));
    }
    if scope.calls_a_minute.is_some_and(|rate| !(1..=HIGHEST_RATE).contains(&rate)) {
        let message = format!("A rate is 1 to {HIGHEST_RATE} calls a minute. Choose one, or no limit.");
        return Err(Problem::new(ErrorCode::Invalid, message));
    }
    let mut ids = Vec::new();
    for name in &scope.nodes {
        let id = &nodes.choose(Some(name))?.id;
        if !ids.contains(id) {
            ids.push(id.clone());
        }
    }
    Ok(TokenScope {
        nodes: ids,
        categories: Category::ALL
            .into_iter()
            .filter(|category| scope.categories.contains(category))
            .collect(),
        write: scope.write,
        spend: scope.spend,
        calls_a_minute: scope.calls_a_minute,
    })
}

fn is_within(new: &TokenScope, old: &TokenScope) -> bool {
    let rate = |scope: &TokenScope| scope.calls_a_minute.unwrap_or(u32::MAX);
    new.nodes.iter().all(|node| old.nodes.contains(node))
        && new.categories.iter().all(|category| old.categories.contains(category))
        && (old.write || !new.write)
        && (old.spend || !new.spend)
        && rate(new) <= rate(old)
}

fn widening(question: Wording, old: Option<&TokenScope>, new: &TokenScope, nodes: &Nodes) -> Wording {
    let spelled = |scope: &TokenScope| {
        let titles: Vec<_> = scope.categories.iter().map(|category| category.title()).collect();
        [
            ("Nodes", node_names(scope, nodes).join(", ")),
            ("Categories", titles.join(", ")),
            ("Changes", if scope.write { "May ask" } else { "Read-only" }.to_owned()),
            ("Ecash", if scope.spend { "May spend" } else { "Spends none" }.to_owned()),
            ("Calls a minute", scope.calls_a_minute.map_or("No limit".to_owned(), |rate| rate.to_string())),
        ]
    };
    let consequences = vec![
        "Any program that has the token can read this while it is open, and can send it anywhere.".to_owned(),
    ];
    let Some(old) = old else {
        let values = spelled(new).map(|(label, value)| Fact::new(label, value)).into();
        return Wording { values, consequences, ..question };
    };
    let changes = spelled(old).into_iter().zip(spelled(new)).filter(|(old, new)| old != new);
    let changes = changes.map(|((what, from), (_, to))| Change { what: what.to_owned(), from, to }).collect();
    Wording { changes, consequences, ..question }
}

fn describe(TokenRecord { name, scope, created_at, last_used, .. }: TokenRecord, nodes: &Nodes) -> TokenInfo {
    let nodes = node_names(&scope, nodes);
    let TokenScope { categories, write, spend, calls_a_minute, .. } = scope;
    TokenInfo {
        name,
        scope: Scope { nodes, categories, write, spend, calls_a_minute },
        created_at,
        last_used,
    }
}

/// Without those that have been removed.
fn node_names(scope: &TokenScope, nodes: &Nodes) -> Vec<String> {
    scope.nodes.iter().filter_map(|id| nodes.get(id)).map(|node| node.name.clone()).collect()
}
