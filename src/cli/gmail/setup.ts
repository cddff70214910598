import { RouseError } from "../../lib/errors.ts";
import type { GmailEntry } from "../../triggers/gmail/schema.ts";
import { topicOf } from "../../triggers/gmail/schema.ts";

const quote = (word: string): string => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** A shell script that creates the topic, the service account and the push subscription. */
export function setupCommands(account: GmailEntry, workerUrl: string | undefined): string {
  const [, projectId, , topicId] = topicOf(account)?.split("/") ?? [];
  if (!projectId || !topicId || !account.pushServiceAccount) {
    throw new RouseError("gmail_polls", `the gmail entry "${account.id}" polls, and needs no Pub/Sub`, {
      fix: "for pushes, add gcpProjectId, pubsubTopicName and pushServiceAccount to it",
    });
  }
  if (!workerUrl?.startsWith("https://") || !URL.canParse(workerUrl)) {
    throw new RouseError("gmail_url", "Pub/Sub pushes only to a public https URL", {
      fix: "pass the deployed Worker's URL with --url",
    });
  }
  const endpoint = new URL(`/gmail/${account.id}`, workerUrl).href;
  const project = `--project=${quote(projectId)}`;
  const topic = quote(topicId);
  const sender = quote(account.pushServiceAccount);
  return `gcloud services enable gmail.googleapis.com pubsub.googleapis.com ${project}

# The topic, which Gmail may publish to
gcloud pubsub topics create ${topic} ${project}
gcloud pubsub topics add-iam-policy-binding ${topic} ${project} \\
  --role=roles/pubsub.publisher --member=serviceAccount:gmail-api-push@system.gserviceaccount.com

# The identity that Pub/Sub signs its pushes with
gcloud iam service-accounts create ${quote(account.pushServiceAccount.replace(/@.*/, ""))} ${project}
NUMBER=$(gcloud projects describe ${quote(projectId)} --format='value(projectNumber)')
gcloud iam service-accounts add-iam-policy-binding ${sender} ${project} \\
  --role=roles/iam.serviceAccountTokenCreator \\
  --member="serviceAccount:service-$NUMBER@gcp-sa-pubsub.iam.gserviceaccount.com"

# The subscription, which would otherwise be deleted after 31 idle days
gcloud pubsub subscriptions create ${quote(account.subscriptionName ?? `${topicId}-push`)} ${project} --topic=${topic} \\
  --push-endpoint=${quote(endpoint)} \\
  --push-auth-service-account=${sender} \\
  --push-auth-token-audience=${quote(account.audience ?? endpoint)} \\
  --expiration-period=never --ack-deadline=30 --min-retry-delay=10s --max-retry-delay=600s`;
}
