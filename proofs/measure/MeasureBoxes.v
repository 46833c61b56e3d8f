(** * The tightest box, for any probability measure

    Whether the learned box holds a point is measurable in the sample and the
    point together. So its risk is a measurable function of the sample. *)

From mathcomp Require Import measure.
From Symbounds Require Export MeasureTransfer Boxes.
Set Bullet Behavior "Strict Subproofs".

Lemma event_some_member {d d'} {W : measurableType d} {Z : measurableType d'}
    (A : W -> Z -> Prop) {m} (s : W -> sample Z m) :
  (forall p : W -> Z, measurable_map p -> measurable_event (fun w => A w (p w))) ->
  measurable_map s ->
  measurable_event (fun w => exists p, member p (s w) /\ A w p).
Proof.
  intros each. revert m s. apply measurable_sample_ind; cbn [member].
  - apply (event_ext _ (fun _ => False)); [firstorder | apply event_const].
  - intros m z s newest%each _ older.
    eapply event_ext; [| exact (event_implies _ _ (event_not _ newest) older)].
    intros w. cbv beta. split.
    + intros (p & [-> | ?] & ?) ?; [easy | eauto].
    + intros either. destruct (classic (A w (z w))) as [? | (p & ? & ?)%either];
        eauto.
Qed.

Section Boxes.
Context {e} {Z : measurableType e} (X : nat -> Z -> R) (target : Z -> Prop).
Hypotheses (coordinates : measurable_class X) (event : measurable_event target).

Lemma event_box_errs {e'} {W : measurableType e'} d {m}
    (s : W -> sample Z m) (z : W -> Z) :
  measurable_map s -> measurable_map z ->
  measurable_event (fun w => box_errs X d target (s w) (z w)).
Proof.
  intros. assert (measurable_event (fun w => in_tightest_box X d target (s w) (z w))).
  { apply event_forall. intros k. apply event_implies; [apply event_const |].
    apply event_and; apply event_some_member; intros; measurability. }
  apply event_not, event_and; apply event_implies;
    (assumption || now apply event_comp).
Qed.

Theorem measure_tightest_box (mu : probability Z) d m epsilon :
  is_box X d target -> 1 <= INR m -> 1 <= INR d -> 0 < epsilon -> epsilon <= 1 ->
  prob (power mu m) (fun s => epsilon < prob mu (box_errs X d target s))
  <= 2 * INR d * Rpower (1 - epsilon / (2 * INR d)) (INR m).
Proof.
  intros. destruct (measure_has_law mu) as [D law_D].
  assert (risk : forall s : sample Z m,
    prob mu (box_errs X d target s) = Pr D (box_errs X d target s)).
  { intros s. symmetry. apply Pr_is_measure; [easy |].
    apply (event_box_errs d (fun _ : Z => s) (fun z => z)); measurability. }
  eapply (prob_of_law (iid_represents m law_D)).
  - apply (tightest_box D X target d); try easy.
    intros k _. now apply (measurable_regular_distribution mu).
  - apply event_lt; [measurability |]. apply (measurable_ext _ _ risk).
    apply (measurable_expect mu D
             (fun (s : sample Z m) z => indicator (box_errs X d target s z)));
      [easy | | boundedness].
    apply measurable_indicator.
    apply (event_box_errs d (fun p : sample Z m * Z => fst p) (fun p => snd p));
      measurability.
  - intros s. now rewrite risk.
Qed.
End Boxes.
