(** * The span of finitely many functions

    One fact of linear algebra gives the VC dimension of hyperplanes: among
    the linear combinations of n functions, those that vanish at a given point
    are combinations of n - 1 functions, unless all of them vanish there. This
    is one step of Gaussian elimination. *)

From Coq Require Import Reals Lra List.
Open Scope R_scope.

Section Span.
Context {Z : Type}.
Implicit Types (f g : Z -> R) (basis : list (Z -> R)).

Fixpoint in_span basis f : Prop :=
  match basis with
  | nil => forall z, f z = 0
  | g :: rest => exists c, in_span rest (fun z => f z - c * g z)
  end.

Lemma in_span_ext basis f g :
  (forall z, f z = g z) -> in_span basis f -> in_span basis g.
Proof.
  revert f g. induction basis as [| h rest IH]; intros f g same.
  - intros zero z. now rewrite <- same.
  - intros [c span_rest]. exists c. revert span_rest. apply IH.
    intros z. now rewrite same.
Qed.

Lemma in_span_combination basis a b f g :
  in_span basis f -> in_span basis g ->
  in_span basis (fun z => a * f z + b * g z).
Proof.
  revert f g. induction basis as [| h rest IH]; intros f g.
  - intros on_f on_g z. rewrite on_f, on_g. ring.
  - intros [c on_f] [d on_g]. exists (a * c + b * d).
    generalize (IH _ _ on_f on_g). apply in_span_ext. intros z. ring.
Qed.

(** Subtract from [f] the multiple of [pivot] that makes it vanish at [x]. *)
Definition eliminate (pivot : Z -> R) (x : Z) f : Z -> R :=
  fun z => f z - f x / pivot x * pivot z.

Lemma in_span_eliminate pivot x basis f :
  in_span basis f ->
  in_span (map (eliminate pivot x) basis) (eliminate pivot x f).
Proof.
  revert f. induction basis as [| g rest IH]; intros f.
  - intros zero z. unfold eliminate. rewrite !zero. lra.
  - intros [c span_rest]. exists c. generalize (IH _ span_rest).
    apply in_span_ext. intros z. unfold eliminate. lra.
Qed.

Theorem vanishing_span_is_smaller basis x :
  (forall f, in_span basis f -> f x = 0) \/
  exists smaller, length basis = S (length smaller) /\
    forall f, in_span basis f -> f x = 0 -> in_span smaller f.
Proof.
  induction basis as [| g rest IH]; [left; intros f zero; apply zero |].
  destruct (Req_dec (g x) 0) as [on_g | on_g].
  - destruct IH as [vanish | (smaller & shorter & spans)].
    + left. intros f [c span_rest%vanish]. rewrite on_g in span_rest. lra.
    + right. exists (g :: smaller). split; [simpl; now rewrite shorter |].
      intros f [c span_rest] on_f. exists c. apply (spans _ span_rest).
      rewrite on_f, on_g. ring.
  - right. exists (map (eliminate g x) rest).
    split; [now rewrite map_length |].
    intros f [c span_rest] on_f.
    generalize (in_span_eliminate g x _ _ span_rest).
    apply in_span_ext. intros z. unfold eliminate. rewrite on_f. now field.
Qed.

End Span.
