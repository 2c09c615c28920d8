//! `grant`, `revoke` and `grants`.

use skerry_protocol::{Access, Category, Grant, Manage, Reply};

use super::Context;
use crate::readable::{Ink, Line, table};

pub async fn set(context: &Context<'_>, categories: Vec<Category>, access: Access) -> Reply<()> {
    context.expect_confirmation();
    context.core.set_access(context.node.clone(), categories.clone(), access).await?;
    show(context, &categories).await
}

pub async fn list(context: &Context<'_>) -> Reply<()> {
    show(context, &Category::ALL).await
}

async fn show(context: &Context<'_>, categories: &[Category]) -> Reply<()> {
    let node = context.find_node(context.node.as_deref()).await?.info;
    context.out.result(&node.grants, || {
        let rows = node.grants.iter().filter(|grant| categories.contains(&grant.category)).map(row);
        [vec![Line::inked(&node.name, Ink::Bold)], table(rows.collect())].concat()
    });
    Ok(())
}

fn row(grant: &Grant) -> Vec<Line> {
    let ink = match grant.access {
        Access::Closed => Ink::Dim,
        Access::Local => Ink::Good,
        Access::Cloud => Ink::Warning,
    };
    let shares = if grant.served { &grant.shares } else { "No tool uses it on this node." };
    vec![
        Line::new(grant.category.name()).indented(),
        Line::inked(grant.access.name(), ink),
        Line::inked(shares, Ink::Dim),
    ]
}
