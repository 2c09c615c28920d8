//! What every back end must do with a server that may misbehave in any way.

use std::time::Duration;

use serde_json::json;
use skerry_models::{ModelError, PromptMessage};
use skerry_net::{Deadlines, NetError};
use skerry_protocol::{Provider, ToolCall};
use skerry_testkit::{Script, fuzz};

use crate::rig::*;

macro_rules! for_each_back_end {
    ($($story:ident),* $(,)?) => {
        $(mod $story {
            use super::*;

            #[tokio::test]
            async fn ollama() { $story(Rig::new(Provider::Ollama).await).await }

            #[tokio::test]
            async fn openai() { $story(Rig::new(Provider::Openai).await).await }

            #[tokio::test]
            async fn claude() { $story(Rig::new(Provider::Claude).await).await }
        })*
    };
}

for_each_back_end![
    text_streams_whole_although_chunks_end_inside_characters,
    calls_come_whole_and_never_from_text,
    an_untidy_history_is_accepted,
    a_reply_that_ran_out_of_room_keeps_its_text_and_loses_its_calls,
    each_broken_reply_fails_and_the_next_reply_works,
    a_fuzzed_stream_is_an_error_or_a_reply_of_which_nothing_was_hidden,
    a_broken_call_is_asked_for_again_twice_at_most,
    nothing_is_retried_once_text_was_shown,
    dropping_the_reply_closes_the_connection,
    a_server_that_dies_mid_reply_is_a_failure,
    each_kind_of_wait_has_its_own_deadline,
    only_a_model_on_this_computer_reads_ahead,
];

async fn text_streams_whole_although_chunks_end_inside_characters(mut rig: Rig) {
    let completion =
        rig.reply(Script::new().think("Hm.").say("Blåbær 磁盘 🚀").split_characters()).await.unwrap();

    assert_eq!(rig.streamed, ["Blåbær ", "磁盘 ", "🚀"]);
    assert_eq!((completion.text.as_str(), completion.cut_short), ("Blåbær 磁盘 🚀", false));
    let counted = rig.server.chats()[0].to_string().len() as u32 / 4;
    assert_eq!((completion.usage.prompt_tokens, completion.usage.reply_tokens), (counted, 4));
}

async fn calls_come_whole_and_never_from_text(mut rig: Rig) {
    let (text, named) = (r#"{"name":"reboot","arguments":{}}"#, json!({ "path": "/磁盘/\"x\"" }));
    let script =
        Script::new().say(text).call("disk", named.clone()).call("uptime", json!({})).split_characters();
    let completion = rig.reply(script).await.unwrap();

    assert_eq!(calls(&completion), [ToolCall::new("disk", named), ToolCall::new("uptime", json!({}))]);
    assert_eq!(completion.text, text);
}

async fn an_untidy_history_is_accepted(mut rig: Rig) {
    let made_up = ToolCall::new("functions.disk:0", json!("not an object"));
    rig.prompt.messages.extend([
        PromptMessage::User("Hello?".into()),
        PromptMessage::User("Anyone?".into()),
        PromptMessage::Said("Let me".into()),
        PromptMessage::Said("Let me look.".into()),
        PromptMessage::Call { id: "c2".into(), call: made_up, replay: None },
        PromptMessage::ToolResult { call_id: "c2".into(), tool: "disk".into(), text: "No such tool".into() },
    ]);
    for _ in 0..2 {
        let completion = rig.reply(Script::new().think("Hm.").call("disk", json!({}))).await.unwrap();
        rig.carry_on(completion);
    }
    rig.prompt.must_answer = true;

    assert_eq!(rig.reply(Script::new().say("Plenty")).await.unwrap().text, "Plenty");
    assert_eq!(rig.server.tool_results(), ["41 GB", "No such tool", "41 GB", "41 GB"]);
}

async fn a_reply_that_ran_out_of_room_keeps_its_text_and_loses_its_calls(mut rig: Rig) {
    let completion = rig.reply(calling_disk().say("And then").out_of_room()).await.unwrap();

    assert_eq!(
        (completion.text.as_str(), completion.calls, completion.cut_short),
        ("And then", vec![], true)
    );
}

async fn each_broken_reply_fails_and_the_next_reply_works(mut rig: Rig) {
    let at_once = |script: Script| script.with_header("retry-after-ms", "1");
    let cases = [
        (calling_disk().cut(), "it broke off before the end"),
        (Script::new().cut(), "it broke off before the end"),
        (calling_disk().out_of_room(), "it ran out of room before saying anything"),
        (calling_disk().say("Now").error("runner crashed"), "runner crashed"),
        (Script::new(), "it was empty"),
        (Script::new().say(" \n"), "it was empty"),
        (Script::garbage(), "reply was unusable"),
        (Script::new().bytes("data: {]\n\n"), "not in the server's usual format"),
        (Script::overlong_line(), "one line of it was longer than 1 MiB"),
        (Script::new().bytes([b'a'; 8192]).endless(), "one line of it was longer than 1 MiB"),
        (Script::new().say(&"a".repeat(1000)).endless(), "its text went on past 64 KiB"),
        (Script::new().think(&"hm".repeat(50_000)).endless(), "it went on past 8 MiB"),
        (at_once(Script::http_error(500, "out of\nmemory")), "out of memory"),
        (at_once(Script::http_error(500, &"é".repeat(9000))), "é…\""),
        (Script::http_error(400, "the input length exceeds the context length"), "too long for the model"),
    ];
    for (script, words) in cases {
        rig.server.will_always(script.clone());
        let failure = rig.reply(script).await.unwrap_err().to_string();
        assert!(failure.contains(words), "expected {words:?}: {failure}");
        assert_eq!(calls(&rig.reply(calling_disk()).await.unwrap()), [disk_call()]);
    }
}

async fn a_fuzzed_stream_is_an_error_or_a_reply_of_which_nothing_was_hidden(rig: Rig) {
    let mut replies = 0;
    for mutator in fuzz(60) {
        rig.server.will_always(calling_disk().think("Hm.").say("Blåbær 磁盘").mangled(mutator.seed));
        let mut shown = String::new();
        if let Ok(completion) = rig.model.reply(&rig.prompt, &mut |text| shown.push_str(text)).await {
            assert_eq!(completion.text, shown);
            assert!(completion.usage.context_tokens() >= completion.usage.reply_tokens);
            replies += 1;
        }
    }
    assert!(replies > 0);
}

async fn a_broken_call_is_asked_for_again_twice_at_most(mut rig: Rig) {
    let broken = Script::new().call("reboot", json!({})).broken_call();
    rig.server.will(broken.clone());
    assert_eq!(calls(&rig.reply(calling_disk()).await.unwrap()), [disk_call()]);

    rig.server.will_always(broken.clone());
    assert_eq!(rig.reply(broken).await, Err(ModelError::MalformedCall));
    assert_eq!(rig.server.chats().len(), 2 + 3);
}

async fn nothing_is_retried_once_text_was_shown(mut rig: Rig) {
    assert_eq!(rig.reply(Script::new().say("Let me").broken_call()).await, Err(ModelError::MalformedCall));
    assert_eq!(rig.server.chats().len(), 1);
}

async fn dropping_the_reply_closes_the_connection(rig: Rig) {
    let mut ignore = |_: &str| {};
    for (script, count) in [(Script::new().hold(), 1), (calling_disk().hold(), 2)] {
        rig.server.will(script);
        tokio::select! {
            reply = rig.model.reply(&rig.prompt, &mut ignore) => panic!("a held reply ended: {reply:?}"),
            () = rig.server.wait_for_chats(count) => {}
        }
        rig.server.wait_for_hang_ups(count).await;
    }
}

async fn a_server_that_dies_mid_reply_is_a_failure(rig: Rig) {
    rig.server.will(Script::new().say("Well").hold());
    let failure = rig.model.reply(&rig.prompt, &mut |_| rig.server.go_down()).await.unwrap_err();

    assert_eq!(failure, ModelError::Interrupted(NetError::Broken));
}

async fn each_kind_of_wait_has_its_own_deadline(rig: Rig) {
    let (soon, long) = (Duration::from_millis(30), Deadlines::within(Duration::from_secs(60)));
    for (deadlines, script) in [
        (Deadlines { first_byte: soon, ..long }, Script::new().hold()),
        (Deadlines { idle: soon, ..long }, Script::new().say("Well").hold()),
        (Deadlines { total: soon, ..long }, Script::new().say("on ").endless().paced(soon / 10)),
    ] {
        rig.server.will_always(script);
        let reply = rig.model.clone().with_deadlines(deadlines).reply(&rig.prompt, &mut |_| {}).await;
        assert_eq!(reply, Err(ModelError::Interrupted(NetError::TimedOut(soon))));
    }
}

async fn only_a_model_on_this_computer_reads_ahead(rig: Rig) {
    rig.model.read_ahead(&rig.prompt).await.unwrap();

    assert_eq!(rig.server.everything_sent().contains("Disk free?"), rig.model.provider() == Provider::Ollama);
}

/// Ollama has neither keys nor a documented way to retry.
mod with_a_key {
    use super::*;

    const HOSTED: [Provider; 2] = [Provider::Openai, Provider::Claude];

    #[tokio::test]
    async fn a_wrong_key_is_found_on_entry_and_never_repeated() {
        for provider in HOSTED {
            let mut rig = Rig::new(provider).await;
            let on_entry =
                client(provider, &rig.server.url(), "sk-wrong-77").vet("owl:8b").await.unwrap_err();
            rig.server.require_key("sk-rotated");
            let later = rig.reply(Script::new().say("Hello")).await.unwrap_err();

            assert!(matches!(on_entry, ModelError::BadKey { .. }) && !on_entry.to_string().contains("sk-"));
            assert_eq!((later, rig.server.chats().len()), (on_entry, 1));
        }
    }

    #[tokio::test]
    async fn a_passing_fault_is_retried_and_leaves_no_trace() {
        for provider in HOSTED {
            let mut rig = Rig::new(provider).await;
            rig.server.will(Script::http_error(429, "slow down").with_header("retry-after", "0"));
            rig.server.will(Script::new().call("reboot", json!({})).error("Overloaded"));

            assert_eq!(calls(&rig.reply(calling_disk()).await.unwrap()), [disk_call()]);
        }
    }

    #[tokio::test]
    async fn retries_follow_the_servers_headers() {
        let refusal = |status, name, value| Script::http_error(status, "no").with_header(name, value);
        let cases = [
            (refusal(529, "retry-after-ms", "1"), 3, "overloaded"),
            (refusal(429, "retry-after", "0"), 3, "limiting"),
            (refusal(429, "retry-after", "600"), 1, "in 10 minutes"),
            (refusal(429, "retry-after", "Fri, 01 Jan 2100 00:00:00 GMT"), 1, "limiting"),
            (refusal(500, "x-should-retry", "false"), 1, "fault"),
            (refusal(403, "x-should-retry", "true").with_header("retry-after", "0"), 3, "refused"),
            (refusal(402, "retry-after", "0"), 1, "refused"),
            (Script::http_error(429, "You exceeded your current quota"), 1, "quota"),
        ];
        for provider in HOSTED {
            for (script, tries, words) in cases.clone() {
                let mut rig = Rig::new(provider).await;
                rig.server.will_always(script.clone());
                let failure = rig.reply(script).await.unwrap_err().to_string();
                assert_eq!((rig.server.chats().len(), failure.contains(words)), (tries, true), "{failure}");
            }
        }
    }
}
