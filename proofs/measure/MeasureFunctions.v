(** * Measurable functions

    Everything that the theorems build from measurable functions is measurable:
    arithmetic, roots, indicators, countable suprema, and sums over a sample.
    The tactic [measurability] closes such a goal by following the shape of the
    expression down to a hypothesis, as [boundedness] does. *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureBorel Instances.
Set Bullet Behavior "Strict Subproofs".

Lemma bounded_above {I} (f : I -> R) :
  bounded f -> exists M, forall i, f i <= M.
Proof. intros [M range]. exists M. apply range. Qed.

Section Closure.
Context {d} {X : measurableType d}.
Implicit Types (f g : X -> R) (A B : X -> Prop).

Lemma event_forall (A : nat -> X -> Prop) :
  (forall n, measurable_event (A n)) ->
  measurable_event (fun x => forall n, A n x).
Proof.
  intros each. apply (event_ext _ (fun x => ~ exists n, ~ A n x)).
  - split; [firstorder | apply not_ex_not_all].
  - apply event_not, event_exists. intros n. apply event_not, each.
Qed.

Lemma event_implies A B :
  measurable_event A -> measurable_event B ->
  measurable_event (fun x => A x -> B x).
Proof.
  intros. apply (event_ext _ (fun x => ~ (A x /\ ~ B x))); [intros; tauto |].
  now apply event_not, event_and, event_not.
Qed.

Lemma measurable_ext f g :
  (forall x, f x = g x) -> measurable_real g -> measurable_real f.
Proof. now intros ->%functional_extensionality. Qed.

Lemma measurable_opp f : measurable_real f -> measurable_real (fun x => - f x).
Proof.
  intros. apply (measurable_ext _ (fun x => -1 * f x)); [intros; ring |].
  now apply measurable_mul; [apply measurable_const |].
Qed.

Lemma event_lt f g :
  measurable_real f -> measurable_real g ->
  measurable_event (fun x => f x < g x).
Proof.
  intros. apply (event_ext _ (fun x => 0 < g x + - f x)); [intros; lra |].
  now apply measurable_levels, measurable_add, measurable_opp.
Qed.

Lemma event_le f g :
  measurable_real f -> measurable_real g ->
  measurable_event (fun x => f x <= g x).
Proof.
  intros. apply (event_ext _ (fun x => ~ g x < f x)); [intros; lra |].
  now apply event_not, event_lt.
Qed.

Lemma measurable_indicator A :
  measurable_event A -> measurable_real (fun x => indicator (A x)).
Proof.
  intros event. apply measurable_levels. intros c.
  apply (event_ext _ (fun x => c < 1 /\ (0 <= c -> A x))).
  - intros x. unfold indicator. destruct (decide (A x)), (Rlt_or_le c 0);
      intuition lra.
  - now apply event_and, event_implies; try apply event_const.
Qed.

Lemma measurable_min f g :
  measurable_real f -> measurable_real g ->
  measurable_real (fun x => Rmin (f x) (g x)).
Proof.
  rewrite !measurable_levels. intros levels_f levels_g c.
  apply (event_ext _ (fun x => c < f x /\ c < g x)); [| now apply event_and].
  intros x. unfold Rmin. destruct (Rle_dec _ _); lra.
Qed.

Lemma measurable_max f g :
  measurable_real f -> measurable_real g ->
  measurable_real (fun x => Rmax (f x) (g x)).
Proof.
  intros. apply (measurable_ext _ (fun x => - Rmin (- f x) (- g x))).
  - intros x. now rewrite <- Ropp_Rmax, Ropp_involutive.
  - now apply measurable_opp, measurable_min; apply measurable_opp.
Qed.

Lemma measurable_abs f :
  measurable_real f -> measurable_real (fun x => Rabs (f x)).
Proof.
  intros. apply (measurable_ext _ (fun x => Rmax (f x) (- f x))).
  - intros x. unfold Rmax. destruct (Rle_dec _ _); split_Rabs; lra.
  - now apply measurable_max, measurable_opp.
Qed.

Lemma measurable_sqrt f :
  measurable_real f -> measurable_real (fun x => sqrt (f x)).
Proof.
  rewrite !measurable_levels. intros levels c.
  apply (event_ext _ (fun x => 0 <= c -> c ^ 2 < f x));
    [| now apply event_implies; [apply event_const |]].
  intros x. pose proof (sqrt_pos (f x)). pose proof (sqrt_le (f x) c).
  pose proof (sqrt_sqrt (f x)). split; [lra | nra].
Qed.

Lemma measurable_sup (F : nat -> X -> R) :
  (forall x, exists M, forall n, F n x <= M) -> measurable_class F ->
  measurable_real (fun x => sup (fun n => F n x)).
Proof.
  intros above each. apply measurable_levels. intros c.
  apply (event_ext _ (fun x => exists n, c < F n x)).
  - intros x. split.
    + intros large. apply NNPP. intros none. apply (Rlt_not_le _ _ large).
      apply sup_le; [exact (inhabits O) |]. intros n. apply Rnot_lt_le. eauto.
    + intros [n large]. destruct (above x) as [M below].
      pose proof (sup_between _ M n below). lra.
  - apply event_exists. intros n. apply measurable_levels, each.
Qed.

Lemma measurable_sign_of f :
  measurable_real f -> measurable_real (fun x => sign_of (f x)).
Proof.
  intros. apply (measurable_ext _ (fun x => 2 * indicator (0 <= f x) + -1)).
  - intros x. unfold sign_of, indicator.
    destruct (Rle_dec _ _), (decide _); lra.
  - apply measurable_add, measurable_const.
    apply measurable_mul, measurable_indicator, event_le;
      auto using measurable_const.
Qed.

Lemma euclidean_features n (x : X -> nat -> R) :
  (forall k, (k < n)%nat -> measurable_real (fun z => x z k)) ->
  measurable_features (V := euclidean n) x.
Proof.
  intros each w. cbn. unfold dot.
  induction n; cbn; [apply measurable_const |].
  apply measurable_add; [apply measurable_mul |]; auto using measurable_const.
Qed.

Lemma measurable_jointly {d1 d2} {Y : measurableType d1} {W : measurableType d2}
    (F : Y -> W -> R) (a : X -> Y) (b : X -> W) :
  jointly_measurable F -> measurable_map a -> measurable_map b ->
  measurable_real (fun x => F (a x) (b x)).
Proof.
  intros joint ? ?. apply (measurable_comp _ (fun x => (a x, b x)) joint).
  now apply measurable_pair.
Qed.
End Closure.

(** ** Functions of a sample *)

Lemma point_number_beyond {Z m} k (x : Z) (s : sample Z m) :
  (m <= k)%nat -> point_number k x s = x.
Proof.
  induction s as [| j z s IH]; intros beyond; cbn; [easy |].
  destruct (Nat.eqb_spec k j); [| apply IH]; lia.
Qed.

Section Samples.
Context {d d'} {X : measurableType d} {Z : measurableType d'}.

Lemma measurable_add_point {m} (z : X -> Z) (s : X -> sample Z m) :
  measurable_map z -> measurable_map s -> measurable_map (fun x => z x ::: s x).
Proof.
  intros. apply (measurable_map_comp _ (fun x => (z x, s x))
                   (measurable_joining m)).
  now apply (measurable_pair z s).
Qed.

Lemma measurable_newest {m} (s : X -> sample Z (S m)) :
  measurable_map s -> measurable_map (fun x => newest (s x)).
Proof.
  rewrite measurable_sample. intros points.
  replace (fun x => newest (s x))
    with (fun x => point_number m (some_point Z) (s x)); [easy |].
  extensionality x. rewrite (sample_S (s x)). cbn. now rewrite Nat.eqb_refl.
Qed.

Lemma measurable_older {m} (s : X -> sample Z (S m)) :
  measurable_map s -> measurable_map (fun x => older (s x)).
Proof.
  rewrite !measurable_sample. intros points k.
  destruct (Nat.eqb k m) eqn:last.
  - replace (fun x => _) with (fun _ : X => some_point Z);
      [apply measurable_map_const |].
    extensionality x. apply Nat.eqb_eq in last.
    now rewrite point_number_beyond by lia.
  - replace (fun x => _)
      with (fun x => point_number k (some_point Z) (s x)); [easy |].
    extensionality x. rewrite (sample_S (s x)). cbn. now rewrite last.
Qed.

(** Induction on the size of a sample that depends on [x]. *)
Lemma measurable_sample_ind (P : forall m, (X -> sample Z m) -> Prop) :
  P O (fun _ => no_points) ->
  (forall m (z : X -> Z) (s : X -> sample Z m),
     measurable_map z -> measurable_map s -> P m s ->
     P (S m) (fun x => z x ::: s x)) ->
  forall m (s : X -> sample Z m), measurable_map s -> P m s.
Proof.
  intros empty step. induction m as [| m IH]; intros s measurable_s.
  - now rewrite (functional_extensionality s _ (fun x => sample_0 (s x))).
  - rewrite (functional_extensionality s _ (fun x => sample_S (s x))).
    auto using measurable_newest, measurable_older.
Qed.

Lemma measurable_total (F : X -> Z -> R) {m} (s : X -> sample Z m) :
  jointly_measurable F -> measurable_map s ->
  measurable_real (fun x => total (F x) (s x)).
Proof.
  intros joint. revert m s. apply measurable_sample_ind; intros; cbn.
  - apply measurable_const.
  - apply measurable_add; [| easy].
    now apply (measurable_jointly F (fun x => x)); [| apply measurable_id |].
Qed.

Lemma measurable_signed_total (g : Z -> R) {m} (s : X -> sample Z m) :
  measurable_real g -> measurable_map s ->
  forall sigma, measurable_real (fun x => signed_total g (s x) sigma).
Proof.
  intros measurable_g. revert m s.
  apply (measurable_sample_ind (fun m s =>
    forall sigma, measurable_real (fun x => signed_total g (s x) sigma)));
    intros; cbn; [apply measurable_const |].
  apply measurable_add; [| easy].
  apply measurable_mul; [apply measurable_const | now apply measurable_comp].
Qed.

Lemma measurable_pick {m} sigma (s s' : X -> sample Z m) :
  measurable_map s -> measurable_map s' ->
  measurable_map (fun x => pick sigma (s x) (s' x)).
Proof.
  induction sigma as [| k b sigma IH]; intros; cbn.
  - apply measurable_map_const.
  - apply measurable_add_point; [destruct b; now apply measurable_newest |].
    now apply IH; apply measurable_older.
Qed.

Lemma measurable_on_signs {m} (F : X -> sample bool m -> R) :
  (forall sigma, measurable_real (fun x => F x sigma)) ->
  measurable_real (fun x => signs m (F x)).
Proof.
  induction m as [| m IH]; intros each; [apply each |].
  apply (measurable_ext _ _ (fun x => signs_S m (F x))).
  apply measurable_mul; [| apply measurable_const].
  apply measurable_add; now apply IH.
Qed.
End Samples.

(** ** The tactic *)

(** Later files add their cases here. *)
Create HintDb measurable.

Ltac unfold_head :=
  lazymatch goal with
  | |- ?property (fun x : ?X => @?f x) =>
      let v := fresh "v" in
      let unfolded := constr:(fun v : X => ltac:(
        let body := eval cbv beta in (f v) in
        let name := head_of body in
        let body := eval unfold name in body in exact body)) in
      progress change (property unfolded)
  end.

Ltac map_step :=
  lazymatch goal with
  | |- measurable_map (fun x => x) => apply measurable_id
  | |- measurable_map (fun _ => ?c) => apply measurable_map_const
  | |- measurable_map (fun x => fst (@?h x)) => apply (measurable_fst h)
  | |- measurable_map (fun x => snd (@?h x)) => apply (measurable_snd h)
  | |- measurable_map (fun x => (@?f x, @?g x)) => apply (measurable_pair f g)
  | |- measurable_map (fun x => @?z x ::: @?s x) =>
      apply (measurable_add_point z s)
  | |- measurable_map (fun x => pick ?sigma (@?s x) (@?s' x)) =>
      apply (measurable_pick sigma s s')
  | |- measurable_map (fun x => ?f (@?h x)) =>
      apply (measurable_map_comp f h); [assumption |]
  end.

Ltac event_step :=
  lazymatch goal with
  | |- measurable_event (fun _ => ?P) => apply event_const
  | |- measurable_event (fun x => ~ @?A x) => apply (event_not A)
  | |- measurable_event (fun x => @?A x /\ @?B x) => apply (event_and A B)
  | |- measurable_event (fun x => @?A x -> @?B x) => apply (event_implies A B)
  | |- measurable_event (fun x => forall n : nat, @?A n x) =>
      apply (event_forall A); intro
  | |- measurable_event (fun x => exists n : nat, @?A n x) =>
      apply (event_exists A); intro
  | |- measurable_event (fun x => @?f x < @?g x) => apply (event_lt f g)
  | |- measurable_event (fun x => @?f x <= @?g x) => apply (event_le f g)
  | |- measurable_event (fun x => ?A (@?h x)) =>
      apply (event_comp A h); [solve [auto] |]
  end.

Ltac real_leaf :=
  match goal with
  | |- measurable_real (fun x => ?f (@?h x)) =>
      apply (measurable_comp f h); [solve [auto] |]
  | features : measurable_features ?x
    |- measurable_real (fun u => inner ?w (?x (@?h u))) =>
      apply (measurable_comp _ h (features w))
  | _ : jointly_measurable ?F
    |- measurable_real (fun x => ?F (@?a x) (@?b x)) =>
      apply (measurable_jointly F a b); [assumption | |]
  | |- _ => solve [auto 2 with measurable nocore]
  end.

Ltac real_step :=
  lazymatch goal with
  | |- measurable_real (fun _ => ?c) => apply measurable_const
  | |- measurable_real (fun x => @?f x + @?g x) => apply (measurable_add f g)
  | |- measurable_real (fun x => - @?f x) => apply (measurable_opp f)
  | |- measurable_real (fun x => @?f x * @?g x) => apply (measurable_mul f g)
  | |- measurable_real (fun x => Rmin (@?f x) (@?g x)) =>
      apply (measurable_min f g)
  | |- measurable_real (fun x => Rmax (@?f x) (@?g x)) =>
      apply (measurable_max f g)
  | |- measurable_real (fun x => Rabs (@?f x)) => apply (measurable_abs f)
  | |- measurable_real (fun x => sqrt (@?f x)) => apply (measurable_sqrt f)
  | |- measurable_real (fun x => indicator (@?A x)) =>
      apply (measurable_indicator A)
  | |- measurable_real (fun x => total (@?F x) (@?s x)) =>
      apply (measurable_total F s)
  | |- measurable_real (fun x => signed_total ?g (@?s x) ?sigma) =>
      apply (measurable_signed_total g s)
  | |- measurable_real (fun x => _) => first [ real_leaf | unfold_head ]
  end.

Ltac measurability :=
  cbv beta;
  first
  [ assumption
  | lazymatch goal with
    | |- measurable_class _ => intro
    | |- jointly_measurable _ => unfold jointly_measurable
    | |- measurable_map (fun x => _) => map_step
    | |- measurable_event (fun x => _) => event_step
    | |- measurable_real (fun x => _) => real_step
    | |- measurable_real ?f => change (measurable_real (fun x => f x))
    end; measurability ].

(** Closes the side goals of a step that involves an integral. *)
Ltac regular := first [ assumption | measurability | boundedness | lra ].
