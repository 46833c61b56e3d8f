(** * Step lemmas: suprema and indicators *)

From Symbounds Require Export SetSums.

(** ** Suprema *)

Theorem member_below_supremum (i : R) (A : R -> Prop) (f : R -> R) :
  bounded_over A f -> A i -> f i <= sup_over A f.
Proof. apply le_sup_over. Qed.

Theorem supremum_at_most (c : R) (A : R -> Prop) (f : R -> R) :
  occupied A -> (forall x, A x -> f x <= c) -> sup_over A f <= c.
Proof. apply sup_over_le. Qed.

Theorem supremum_at_least (c : R) (A : R -> Prop) (f : R -> R) :
  occupied A -> bounded_over A f -> (forall x, A x -> c <= f x) ->
  c <= sup_over A f.
Proof.
  intros [x inside] bounded_f above. rewrite (above x inside).
  now apply le_sup_over.
Qed.

Theorem supremum_above (c : R) (A : R -> Prop) (f : R -> R) :
  occupied A -> bounded_over A f -> (forall x, A x -> c < f x) ->
  c < sup_over A f.
Proof.
  intros [x inside] bounded_f above.
  apply (Rlt_le_trans _ (f x)); auto using le_sup_over.
Qed.

(** Members come as near to the supremum as continuity asks. *)
Theorem smooth_at_supremum (c : R) (A : R -> Prop) (f g : R -> R) :
  occupied A -> bounded_over A f -> derivable_pt_lim g (sup_over A f) c ->
  (forall x, A x -> 0 <= g (f x)) -> 0 <= g (sup_over A f).
Proof.
  intros some bounded_f smooth holds. apply le_of_slack. intros eta slack.
  destruct (derivable_continuous_pt g _ (exist _ c smooth) eta slack)
    as (h & positive & close).
  assert (exists x, A x /\ sup_over A f - h / 2 < f x) as (x & inside & near).
  { apply NNPP. intros none.
    enough (sup_over A f <= sup_over A f - h / 2) by lra.
    apply sup_over_le; [easy |]. intros x ?. apply Rnot_lt_le. eauto. }
  specialize (holds x inside).
  destruct (le_sup_over A f x bounded_f inside) as [less | <-]; [| lra].
  enough (Rabs (g (f x) - g (sup_over A f)) < eta) by (split_Rabs; lra).
  apply close. split; [split; [easy | lra] |].
  change (Rabs (f x - sup_over A f) < h). split_Rabs; lra.
Qed.

Theorem whole_power_is_smooth (n : nat) (a c : R) (g : R -> R) :
  derivable_pt_lim g a c ->
  derivable_pt_lim (fun x => g x ^ n) a (INR n * g a ^ (pred n) * c).
Proof.
  intros smooth.
  apply (derivable_pt_lim_comp g (fun y => y ^ n));
    [easy | apply derivable_pt_lim_pow].
Qed.

Theorem bounded_by (c : R) (A : R -> Prop) (f : R -> R) :
  (forall x, A x -> f x <= c) -> bounded_over A f.
Proof. now exists c. Qed.

Theorem finite_is_bounded (A : R -> Prop) (f : R -> R) :
  finite_set A -> bounded_over A f.
Proof.
  intros (l & _ & same). exists (list_total (fun x => Rabs (f x)) l).
  intros x inside%same. rewrite (Rle_abs (f x)).
  apply (le_list_total (fun x => Rabs (f x))); auto using Rabs_pos.
Qed.

Theorem memberwise_equal (A : R -> Prop) (f g : R -> R) :
  (forall x, A x -> f x = g x) -> sup_over A f = sup_over A g.
Proof. intros same. apply sup_ext. intros [x ?]. now apply same. Qed.

Theorem supremum_affine (a c : R) (A : R -> Prop) (f : R -> R) :
  occupied A -> bounded_over A f -> 0 <= a ->
  sup_over A (fun x => c + a * f x) = c + a * sup_over A f.
Proof.
  intros some bounded_f nonneg.
  assert (below : forall x, A x -> c + a * f x <= c + a * sup_over A f).
  { intros x inside. pose proof (le_sup_over A f x bounded_f inside). nra. }
  apply Rle_antisym; [now apply sup_over_le |].
  enough (a * sup_over A f <= sup_over A (fun x => c + a * f x) - c) by lra.
  destruct some as [i inside].
  apply scaled_sup_le; [exact (inhabits (exist _ i inside)) | easy |].
  intros [x member]. cbn.
  pose proof (le_sup_over A _ x (ex_intro _ _ below) member). cbn in *. lra.
Qed.

Theorem finite_is_attained (A : R -> Prop) (f : R -> R) :
  finite_set A -> occupied A -> attained_over A f.
Proof. apply largest_member. Qed.

Theorem supremum_of_events (A : R -> Prop) (f : R -> R) :
  occupied A -> (forall x, A x -> zero_or_one (f x)) ->
  attained_over A f /\ bounded_over A f /\ zero_or_one (sup_over A f).
Proof.
  intros [i inside] event.
  assert (attained : attained_over A f).
  { destruct (classic (exists x, A x /\ f x = 1)) as [(x & ? & ?) | never].
    - exists x. split; [easy |]. intros y [? | ?]%event; lra.
    - exists i. split; [easy |]. intros y member.
      destruct (event y member), (event i inside); try lra.
      destruct never. now exists y. }
  split; [easy |]. destruct attained as (x & member & largest).
  split; [now exists (f x) |]. rewrite (sup_over_largest A f x); auto.
Qed.

Theorem at_the_maximum (A : R -> Prop) (Q : Prop) (f : R -> R) :
  attained_over A f -> (forall x, A x -> sup_over A f = f x -> Q) -> Q.
Proof. intros (x & ? & ?) use. now apply (use x), sup_over_largest. Qed.

Lemma indicator_of_some (A E : R -> Prop) (P : Prop) : occupied A ->
  (P <-> exists x, A x /\ E x) ->
  indicator P = sup_over A (fun x => indicator (E x)).
Proof.
  intros [i inside] same. destruct (classic P) as [(x & ? & ?)%same | never].
  - assert P by (apply same; now exists x).
    rewrite (sup_over_largest A _ x); intros; by_indicators.
  - assert (none : forall x, A x -> ~ E x) by firstorder.
    rewrite (sup_over_largest A _ i); [| easy | intros y ?%none];
      apply none in inside; by_indicators.
Qed.

Theorem exceeded_by_a_member (c : R) (A : R -> Prop) (f : R -> R) :
  occupied A -> bounded_over A f ->
  indicator (c < sup_over A f) = sup_over A (fun x => indicator (c < f x)).
Proof.
  intros some bounded_f. apply indicator_of_some; [easy | split].
  - intros above%Rlt_not_le. apply NNPP. intros none.
    apply above, sup_over_le; [easy |]. intros x ?. apply Rnot_lt_le. eauto.
  - intros (x & inside & ?). pose proof (le_sup_over A f x bounded_f inside).
    lra.
Qed.

Theorem reached_by_a_member (c : R) (A : R -> Prop) (f : R -> R) :
  attained_over A f ->
  indicator (c <= sup_over A f) = sup_over A (fun x => indicator (c <= f x)).
Proof.
  intros (x & inside & largest). rewrite (sup_over_largest A f x) by easy.
  apply indicator_of_some; [now exists x | split; [now exists x |]].
  intros (y & ?%largest & ?). lra.
Qed.

(** ** Cases and indicators *)

Theorem by_cases (P Q : Prop) :
  (P -> Q) -> ((~ P) -> Q) -> Q.
Proof. tauto. Qed.

Theorem indicator_if_so (P : Prop) :
  P -> indicator P = 1.
Proof. apply indicator_true. Qed.

Theorem indicator_if_not (P : Prop) :
  (~ P) -> indicator P = 0.
Proof. apply indicator_false. Qed.

Theorem so_if_indicator (P : Prop) :
  indicator P = 1 -> P.
Proof. by_indicators. Qed.

Theorem indicator_of_opposite (a b : R) :
  indicator (a <= b) = 1 - indicator (b < a).
Proof. by_indicators. Qed.

Theorem indicator_is_event (P : Prop) :
  zero_or_one (indicator P).
Proof. unfold zero_or_one. by_indicators. Qed.

Theorem complement_is_event (a : R) :
  zero_or_one a -> zero_or_one (1 - a).
Proof. unfold zero_or_one. lra. Qed.

Theorem product_is_event (a b : R) :
  zero_or_one a -> zero_or_one b -> zero_or_one (a * b).
Proof. unfold zero_or_one. intros [-> | ->] [-> | ->]; lra. Qed.

Theorem limits_of_event (a : R) :
  zero_or_one a -> 0 <= a /\ a <= 1 /\ a ^ 2 = a.
Proof. intros [-> | ->]; lra. Qed.

Theorem indicators_equal (P Q : Prop) :
  (P -> Q) -> (Q -> P) -> indicator P = indicator Q.
Proof. by_indicators. Qed.

Theorem denial_of_at_most (a b : R) :
  (~ (a <= b)) -> b < a.
Proof. lra. Qed.

Theorem denial_of_below (a b : R) :
  (~ (a < b)) -> b <= a.
Proof. lra. Qed.

Theorem denial_of_at_least (a b : R) :
  (~ (b <= a)) -> a < b.
Proof. lra. Qed.

Theorem denial_of_above (a b : R) :
  (~ (b < a)) -> a <= b.
Proof. lra. Qed.

Theorem denial_of_equal (a b : R) :
  (~ (a = b)) -> a <> b.
Proof. easy. Qed.

Theorem denial_of_different (a b : R) :
  (~ (a <> b)) -> a = b.
Proof. tauto. Qed.

Theorem absurd_at_most (a b : R) (Q : Prop) :
  a <= b -> b < a -> Q.
Proof. intros. exfalso. lra. Qed.

Theorem absurd_below (a b : R) (Q : Prop) :
  a < b -> b <= a -> Q.
Proof. intros. exfalso. lra. Qed.

Theorem absurd_at_least (a b : R) (Q : Prop) :
  b <= a -> a < b -> Q.
Proof. intros. exfalso. lra. Qed.

Theorem absurd_above (a b : R) (Q : Prop) :
  b < a -> a <= b -> Q.
Proof. intros. exfalso. lra. Qed.

Theorem absurd_equal (a b : R) (Q : Prop) :
  a = b -> a <> b -> Q.
Proof. intros. exfalso. lra. Qed.

Theorem absurd_different (a b : R) (Q : Prop) :
  a <> b -> a = b -> Q.
Proof. intros. exfalso. lra. Qed.
