(** * What we take from MathComp-Analysis about measurability

    Events are closed under complement and countable union; measurable maps
    under composition and pairing; measurable real functions under sum and
    product. A real function is measurable when the set where it exceeds any
    given number is an event. Here these facts are restated in our words, over
    Coq's own arithmetic. *)

From mathcomp Require Import all_ssreflect ssralg ssrnum interval.
From mathcomp Require Import boolp classical_sets reals ereal Rstruct.
From mathcomp Require Import measure lebesgue_measure.
From Symbounds Require Export MeasureDefinitions.
Set Bullet Behavior "Strict Subproofs".

Lemma choice {A B} (P : A -> B -> Prop) :
  (forall a, exists b, P a b) -> exists f, forall a, P a (f a).
Proof. move=> /boolp.choice [f chosen]. by exists f. Qed.

Section Events.
Context {d} {X : measurableType d}.
Implicit Types A B : X -> Prop.

Lemma event_ext A B :
  (forall x, A x <-> B x) -> measurable_event B -> measurable_event A.
Proof. by move=> /predeqP ->. Qed.

Lemma event_const (P : Prop) : measurable_event (fun _ : X => P).
Proof.
  have [yes | no] := classic P.
  - exact: (event_ext _ setT) measurableT.
  - exact: (event_ext _ set0) measurable0.
Qed.

Lemma event_not A : measurable_event A -> measurable_event (fun x => ~ A x).
Proof. exact: measurableC. Qed.

Lemma event_and A B :
  measurable_event A -> measurable_event B ->
  measurable_event (fun x => A x /\ B x).
Proof. exact: measurableI. Qed.

Lemma event_exists (A : nat -> X -> Prop) :
  (forall n, measurable_event (A n)) ->
  measurable_event (fun x => exists n, A n x).
Proof.
  move=> /bigcupT_measurable. apply: event_ext => x.
  by split=> [[n] | [n _]]; exists n.
Qed.
End Events.

Section Maps.
Context {d1 d2} {X : measurableType d1} {Y : measurableType d2}.
Context {d3} {W : measurableType d3}.

Lemma measurable_id : measurable_map (fun x : X => x).
Proof. exact: measurable_fun_id. Qed.

Lemma measurable_map_const (y : Y) : measurable_map (fun _ : X => y).
Proof. exact: measurable_fun_cst. Qed.

Lemma measurable_map_comp (f : Y -> W) (h : X -> Y) :
  measurable_map f -> measurable_map h -> measurable_map (fun x => f (h x)).
Proof. exact: measurable_after. Qed.

Lemma event_comp (A : Y -> Prop) (h : X -> Y) :
  measurable_event A -> measurable_map h -> measurable_event (fun x => A (h x)).
Proof. move=> event /(_ measurableT A event). by rewrite setTI. Qed.

Lemma measurable_pair (f : X -> Y) (g : X -> W) :
  measurable_map f -> measurable_map g -> measurable_map (fun x => (f x, g x)).
Proof. move=> first second. exact/prod_measurable_funP. Qed.

Lemma measurable_fst (h : X -> Y * W) :
  measurable_map h -> measurable_map (fun x => fst (h x)).
Proof. by case/prod_measurable_funP. Qed.

Lemma measurable_snd (h : X -> Y * W) :
  measurable_map h -> measurable_map (fun x => snd (h x)).
Proof. by case/prod_measurable_funP. Qed.

Lemma measurable_comp (f : Y -> R) (h : X -> Y) :
  measurable_real f -> measurable_map h -> measurable_real (fun x => f (h x)).
Proof. exact: measurable_after. Qed.
End Maps.

Section RealFunctions.
Context {d} {X : measurableType d}.
Implicit Types f g : X -> R.

Lemma measurable_const c : measurable_real (fun _ : X => c).
Proof. exact: measurable_fun_cst. Qed.

Lemma measurable_add f g :
  measurable_real f -> measurable_real g ->
  measurable_real (fun x => f x + g x).
Proof. exact: (@measurable_funD _ _ reals). Qed.

Lemma measurable_mul f g :
  measurable_real f -> measurable_real g ->
  measurable_real (fun x => f x * g x).
Proof. exact: (@measurable_funM _ _ reals). Qed.

Lemma measurable_levels f :
  measurable_real f <-> forall c, measurable_event (fun x => c < f x).
Proof.
  have level c : (setT `&` (f : X -> reals) @^-1` `]c, +oo[)%classic
                 = (fun x => c < f x).
  { apply/predeqP => x. rewrite setTI /= in_itv /= andbT. by split=> /RltP. }
  split=> [whole c | levels].
  - rewrite -level. apply: (whole measurableT). exact: measurable_itv.
  - apply: (measurability (RGenOInfty.measurableE reals)).
    move=> _ [_ [c ->] <-]. rewrite level. exact: levels.
Qed.
End RealFunctions.
